#pragma once

#include "segment/finders/packed/cell.h"

#include <gio/gio.h>

/* A U32 plane in which the wall of the traced cells[i] is i + 1. Each wall is one piece, closed around its
 * lumen unless the image's edge cuts it. What two cells claim is divided in proportion to their thicknesses.
 * `anchors` gets a point on each wall, or one beyond the image for a cell that was left no room. */
FibPlane *fib_walls_paint (const GPtrArray *cells, FibRect area, FibPoint *anchors,
                           GCancellable *cancellable);
