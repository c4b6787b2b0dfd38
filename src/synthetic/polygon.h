#pragma once

#include "base/plane.h"

/* A polygon is a GArray of FibPoint in image coordinates, closed from its last point to its first. It runs
 * either way round and does not cross itself. */
GArray *fib_polygon_new (void);

/* An ellipse whose first axis is turned by `angle`, with corners close enough for its area and perimeter
 * to be right to 0.01 %. */
GArray *fib_polygon_new_ellipse (FibPoint centre, double half_length, double half_width, double angle);

/* The band around the open line `centre`, as wide at each of its points as the double in `widths`. */
GArray *fib_polygon_new_band (const GArray *centre, const GArray *widths);

static inline FibPoint *
fib_polygon_at (const GArray *polygon, guint index)
{
    g_assert (polygon->len > 0);
    return &g_array_index (polygon, FibPoint, index % polygon->len);
}

static inline void
fib_polygon_append (GArray *polygon, FibPoint point)
{
    g_array_append_val (polygon, point);
}

double fib_polygon_area (const GArray *polygon);
double fib_polygon_perimeter (const GArray *polygon);

/* The pixels that it reaches into. */
FibRect fib_polygon_bounds (const GArray *polygon);

/* Turns it about the origin, then shifts it. */
void fib_polygon_move (GArray *polygon, double angle, FibPoint shift);

/* How far `moving` travels along the unit vector `direction` before it meets `fixed`; infinite when it
 * passes by. */
double fib_polygon_travel (const GArray *moving, const GArray *fixed, FibPoint direction);

/* Adds to each pixel of an F32 plane `amount` times the exact share of it that the polygon covers. A hole
 * is painted with the negative amount. The polygon may reach past the plane. */
void fib_polygon_paint (const GArray *polygon, double amount, FibPlane *plane);
