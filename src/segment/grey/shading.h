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

/* Of what departs from the shading. Both are 0 for normal noise. */
typedef struct {
    double skew;     /* positive when a bright minority stands out */
    double kurtosis; /* negative when there are two levels that are both common */
} FibMoments;

FibMoments fib_shading_moments (const FibSpot *spots, guint count);

double fib_surface_at (const FibSurface *surface, const FibSpot *spot);
