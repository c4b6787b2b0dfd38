#pragma once

#include "gpu/image.h"

typedef enum {
    FIB_MEDIAN_CROSS, /* 5 pixels */
    FIB_MEDIAN_3X3,
    FIB_MEDIAN_5X5,
    FIB_MEDIAN_ROUND, /* 5x5 without its corners, 21 pixels */
} FibMedianShape;

/* The exact median of a grey image. Beyond the edge the nearest pixel repeats. */
FibImage *fib_median (FibGpu *gpu, const FibImage *grey, FibMedianShape shape);
