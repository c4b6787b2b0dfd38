#pragma once

/* Walls from what else a mask may show. Each returns new classes. `grey` is at least as large. */

#include "io/mask/content.h"
#include "io/mask/pieces.h"

/* Takes each object's lumen out of it, where the image shows one. */
FibPlane *fib_walls_from_filled (const FibPlane *classes, const FibPlane *grey, const FibContent *content);

/* The wall that the image shows around each object, up to midway to the next. */
FibPlane *fib_walls_from_lumens (const FibPlane *classes, const FibPlane *grey, const FibContent *content);

/* The class `wall`, shared out among the nearest pieces of the class `lumen`. */
FibPlane *fib_walls_share_out (const FibPieces *pieces, int wall, int lumen);
