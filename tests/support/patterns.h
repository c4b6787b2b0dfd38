#pragma once

#include "base/plane.h"

/* Inputs that are hard on pixel operations. The same arguments give the same pixels. Masks are U8 with 0
 * and 255. */

/* A mask in which each pixel is set with probability `density`. */
FibPlane *fib_pattern_noise (int width, int height, double density, guint32 seed);

/* U16, each pixel one of `levels` values spread evenly from 0 to 65535; `levels` is 2 to 65536. */
FibPlane *fib_pattern_grey_noise (int width, int height, int levels, guint32 seed);

/* U16, smooth hills and hollows about `size` pixels across. */
FibPlane *fib_pattern_hills (int width, int height, int size, guint32 seed);

/* A mask of the upper half of those hills. */
FibPlane *fib_pattern_blobs (int width, int height, int size, guint32 seed);

/* A mask of nested rectangular rings and gaps, each `thickness` wide; the outermost ring is at the edge. */
FibPlane *fib_pattern_rings (int width, int height, int thickness);

/* A mask of one 4-connected line, a pixel wide, that winds inwards from (0, 0). It is about half as long as
 * the image has pixels. */
FibPlane *fib_pattern_spiral (int width, int height);

/* U16, touching patches about `size` pixels across with the values 0 to `classes`. A size of 1 is noise. */
FibPlane *fib_pattern_classes (int width, int height, int classes, int size, guint32 seed);
