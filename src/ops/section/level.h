#pragma once

#include "gpu/image.h"

/* The sum of terms[j][i] x^i y^j, where x and y run from -1 to 1 between the image's edges. */
typedef struct {
    float terms[4][4];
} FibSurface;

/* A span is kept between this and its inverse, so that a poor fit cannot blow noise up. */
#define FIB_LEAST_SPAN 0.4

/* (grey - floor) / span + base, for each pixel. `whole` is the surfaces' image, in the coordinates of `grey`,
 * which may be a part of it. */
FibImage *fib_level (FibGpu *gpu, const FibImage *grey, FibRect whole, const FibSurface *floor,
                     const FibSurface *span, double base);
