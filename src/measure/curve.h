#pragma once

/* Geometry on paths whose points are evenly spaced. */

#include "model/path.h"

/* Points at even steps of about `step_px`, at least three. An open path keeps its ends. */
FibPath *fib_curve_resample (const FibPath *path, double step_px);

/* Gaussian smoothing over `sigma` points, which pulls bends inwards. An open path keeps its ends. */
void fib_curve_blur (FibPath *path, double sigma);

/* The same with what it took from the bends put back, so that a circle keeps its radius. */
void fib_curve_smooth (FibPath *path, double sigma);

/* Points `first` to `last` as an open path; on a ring they may wrap, and `last` may be the lesser. */
FibPath *fib_curve_part (const FibPath *path, int first, int last);

/* The unit direction at a point, taken over `reach` points on either side. */
static inline FibPoint
fib_curve_tangent (const FibPath *path, int index, int reach)
{
    return fib_point_unit (
        fib_point_sub (fib_path_at (path, index + reach), fib_path_at (path, index - reach)));
}

/* To the right on screen: out of an anticlockwise ring. */
static inline FibPoint
fib_curve_normal (const FibPath *path, int index, int reach)
{
    FibPoint tangent = fib_curve_tangent (path, index, reach);
    return (FibPoint){ -tangent.y, tangent.x };
}

/* The index of the nearest point of all. */
int fib_curve_nearest (const FibPath *path, FibPoint point);

/* The same among the points within `reach` of the point `index`. */
int fib_curve_nearest_around (const FibPath *path, FibPoint point, int index, int reach);

/* The nearest place on the path that lies downhill from the point `*index`, which is updated. */
FibPoint fib_curve_project (const FibPath *path, FibPoint point, int *index);

/* How far a ray goes before it crosses the path; INFINITY if it never does. */
double fib_curve_cast (const FibPath *path, FibPoint from, FibPoint direction);

/* A quantile of the distances from `path` to `other`, taken at a few dozen points. */
double fib_curve_gap (const FibPath *path, const FibPath *other, double share);

/* A straight line, with points a pixel apart, across the narrowest gap between two rings. */
FibPath *fib_curve_bridge (const FibPath *from, const FibPath *to);
