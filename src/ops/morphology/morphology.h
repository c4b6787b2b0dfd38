#pragma once

#include "gpu/image.h"

/* With a 3x3 square, on a grey image or a mask; the result is of the same kind. Beyond the edge the nearest
 * pixel repeats. */
FibImage *fib_erode (FibGpu *gpu, const FibImage *image);
FibImage *fib_dilate (FibGpu *gpu, const FibImage *image);

/* With a square of side 2 * radius + 1; the radius is at least 1. */
FibImage *fib_open (FibGpu *gpu, const FibImage *image, int radius);
FibImage *fib_close (FibGpu *gpu, const FibImage *image, int radius);

/* The pixels of a mask around which `pattern` fits. It is nine characters, row by row: '1' for a pixel that
 * must be set, '0' for one that must not, '.' for either. Beyond the edge the nearest pixel repeats. */
FibImage *fib_hit_or_miss (FibGpu *gpu, const FibImage *mask, const char *pattern);
