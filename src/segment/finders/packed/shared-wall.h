#pragma once

/* Tissue such as wood, in which one wall runs from lumen to lumen and no outer face shows. Lists are of
 * FibCell, and the scene's labels are their lumens: that of cells[i] is i + 1. */

#include "segment/finders/packed/cell.h"

/* Whether the cells are mostly joined to others in that way. */
gboolean fib_walls_are_shared (const FibScene *scene, const GPtrArray *cells);

/* Sets each cell's `wall_px`, for which a shared wall counts half, and `outer`, where the wall's grey ends
 * but at most `most_walls` thicknesses out. Corners need more than one. */
void fib_shared_walls_trace (const FibScene *scene, GPtrArray *cells, double most_walls);
