#pragma once

#include <glib.h>
#include <math.h>

/* Image coordinates: x to the right, y down. Pixel (i, j) covers the square from (i, j) to (i + 1, j + 1),
 * so its centre is at (i + 0.5, j + 0.5). */
typedef struct {
    double x, y;
} FibPoint;

/* Whole pixels. Empty when a side is not positive. */
typedef struct {
    int x, y, width, height;
} FibRect;

static inline FibPoint
fib_point_add (FibPoint a, FibPoint b)
{
    return (FibPoint){ a.x + b.x, a.y + b.y };
}

static inline FibPoint
fib_point_sub (FibPoint a, FibPoint b)
{
    return (FibPoint){ a.x - b.x, a.y - b.y };
}

/* from + amount * direction */
static inline FibPoint
fib_point_step (FibPoint from, FibPoint direction, double amount)
{
    return (FibPoint){ from.x + amount * direction.x, from.y + amount * direction.y };
}

static inline FibPoint
fib_point_mix (FibPoint a, FibPoint b, double share_of_b)
{
    return fib_point_step (a, fib_point_sub (b, a), share_of_b);
}

static inline double
fib_point_dot (FibPoint a, FibPoint b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double
fib_point_cross (FibPoint a, FibPoint b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double
fib_point_distance (FibPoint a, FibPoint b)
{
    FibPoint d = fib_point_sub (a, b);
    return sqrt (fib_point_dot (d, d));
}

/* The zero vector stays zero. */
static inline FibPoint
fib_point_unit (FibPoint a)
{
    double length = sqrt (fib_point_dot (a, a));
    return length > 0 ? (FibPoint){ a.x / length, a.y / length } : a;
}

static inline gboolean
fib_rect_is_empty (FibRect r)
{
    return r.width <= 0 || r.height <= 0;
}

static inline gboolean
fib_rect_equal (FibRect a, FibRect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline gboolean
fib_rect_contains (FibRect r, int x, int y)
{
    return x >= r.x && y >= r.y && x < r.x + r.width && y < r.y + r.height;
}

static inline FibRect
fib_rect_move (FibRect r, int x, int y)
{
    return (FibRect){ r.x + x, r.y + y, r.width, r.height };
}

static inline FibRect
fib_rect_grow (FibRect r, int margin)
{
    return (FibRect){ r.x - margin, r.y - margin, r.width + 2 * margin, r.height + 2 * margin };
}

static inline FibRect
fib_rect_intersect (FibRect a, FibRect b)
{
    int x = MAX (a.x, b.x), y = MAX (a.y, b.y);
    int right = MIN (a.x + a.width, b.x + b.width), bottom = MIN (a.y + a.height, b.y + b.height);
    return (FibRect){ x, y, MAX (0, right - x), MAX (0, bottom - y) };
}

/* An empty rectangle adds nothing. */
static inline FibRect
fib_rect_union (FibRect a, FibRect b)
{
    if (fib_rect_is_empty (a) || fib_rect_is_empty (b))
        return fib_rect_is_empty (a) ? b : a;

    int x = MIN (a.x, b.x), y = MIN (a.y, b.y);
    return (FibRect){ x, y, MAX (a.x + a.width, b.x + b.width) - x,
                      MAX (a.y + a.height, b.y + b.height) - y };
}

/* How many groups of `size` hold `count` things. */
static inline int
fib_div_up (int count, int size)
{
    return (count + size - 1) / size;
}
