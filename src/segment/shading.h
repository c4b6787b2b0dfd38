#pragma once

#include "ops/section/level.h"

/* A sample of an image; x and y run from -1 to 1 between its edges. */
typedef struct {
    double x, y, level;
} FibSpot;

/* The slow change of brightness over an image with bright walls. Background and contrast are fitted apart,
 * because a detector's offset leaves the level of true black unknown. */
typedef struct {
    double resin, contrast; /* the usual background, and how much brighter walls are */
    FibSurface floor, span; /* the background, and the contrast as a share of the usual one */
} FibShading;

FibShading fib_shading_fit (const FibSpot *spots, guint count);

/* Positive when what departs from the shading is mostly brighter than it. */
double fib_shading_skew (const FibSpot *spots, guint count);
