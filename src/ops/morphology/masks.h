#pragma once

#include "gpu/image.h"

#define FIB_MOST_DISC_RADIUS 31

/* With the pixels within `radius` of the centre, which is cut down to FIB_MOST_DISC_RADIUS. The image's edge
 * neither erodes nor dilates. */
FibImage *fib_erode_disc (FibGpu *gpu, const FibImage *mask, double radius);
FibImage *fib_dilate_disc (FibGpu *gpu, const FibImage *mask, double radius);

FibImage *fib_mask_and (FibGpu *gpu, const FibImage *a, const FibImage *b);
FibImage *fib_mask_or (FibGpu *gpu, const FibImage *a, const FibImage *b);
FibImage *fib_mask_without (FibGpu *gpu, const FibImage *a, const FibImage *b);
