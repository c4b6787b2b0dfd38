#pragma once

#include "segment/finders/packed/cell.h"

/* Lists of FibCell are ordered best first, and those returned borrow their cells. */

/* The best cells whose lumens do not overlap. */
GPtrArray *fib_cells_apart (const GPtrArray *cells, FibRect area);

/* Of traced cells, those that are neither gaps between better ones nor mere texture. Sets `claimed`, and
 * lowers the merit by what the face tells. */
GPtrArray *fib_cells_walled (const GPtrArray *cells, FibRect area);

/* A U32 plane in which the lumen of cells[i] is i + 1, if it has that much merit. */
FibPlane *fib_cells_paint_lumens (const GPtrArray *cells, double least_merit, FibRect area);
