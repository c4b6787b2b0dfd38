#include "measure/shape.h"

#include "base/sample.h"

/* Integrals over an area of 1, x, y, x², xy and y², from some origin. */
typedef struct {
    double area, x, y, xx, xy, yy;
} Moments;

/* By Green's theorem; `sign` is 1 to add an anticlockwise ring's inside and -1 to take it away. */
static void
add_ring (Moments *sums, const FibPath *ring, FibPoint origin, double sign)
{
    for (int i = 0; i < ring->count; i++) {
        FibPoint a = fib_point_sub (ring->points[i], origin),
                 b = fib_point_sub (fib_path_at (ring, i + 1), origin);
        double twice = sign * fib_point_cross (b, a);

        sums->area += twice / 2;
        sums->x += twice * (a.x + b.x) / 6;
        sums->y += twice * (a.y + b.y) / 6;
        sums->xx += twice * (a.x * a.x + a.x * b.x + b.x * b.x) / 12;
        sums->yy += twice * (a.y * a.y + a.y * b.y + b.y * b.y) / 12;
        sums->xy += twice * (2 * a.x * a.y + a.x * b.y + b.x * a.y + 2 * b.x * b.y) / 24;
    }
}

/* `angle` is anticlockwise on screen. */
static double
extent_along (const FibPath *ring, double angle)
{
    FibPoint direction = { cos (angle), -sin (angle) };
    double least = INFINITY, most = -INFINITY;

    for (int i = 0; i < ring->count; i++) {
        double along = fib_point_dot (ring->points[i], direction);
        least = MIN (least, along);
        most = MAX (most, along);
    }
    return most - least;
}

static void
measure_area (FibShape *shape, const FibPath *outline, const FibPath *lumen)
{
    FibPoint origin = outline->points[0];
    Moments m = { 0 };

    add_ring (&m, outline, origin, 1);
    if (lumen)
        add_ring (&m, lumen, origin, -1);

    double xx = m.xx - m.x * m.x / m.area, yy = m.yy - m.y * m.y / m.area, xy = m.xy - m.x * m.y / m.area;
    double spread = hypot ((xx - yy) / 2, xy), angle = atan2 (-2 * xy, xx - yy) / 2;
    double along = extent_along (outline, angle), across = extent_along (outline, angle + G_PI_2);

    shape->wall_area = m.area;
    shape->centroid = fib_point_step (origin, (FibPoint){ m.x, m.y }, 1 / m.area);
    shape->moment_max = MAX (0, (xx + yy) / 2 + spread);
    shape->moment_min = MAX (0, (xx + yy) / 2 - spread);
    shape->width = MAX (along, across);
    shape->height = MIN (along, across);
    shape->orientation = fmod (angle + (along >= across ? 0 : G_PI_2) + G_PI, G_PI);
    shape->extent_x = extent_along (outline, 0);
    shape->extent_y = extent_along (outline, G_PI_2);
}

static void
measure_thickness (FibShape *shape, const FibProfile *profile)
{
    g_autofree double *values = g_new0 (double, profile->count);

    for (int i = 0; i < profile->count; i++)
        values[i] = profile->rungs[i].thickness_px;
    shape->thickness_sd = fib_standard_deviation (values, profile->count);
    shape->thickness_min = fib_quantile (values, profile->count, 0);
    shape->thickness_max = fib_quantile (values, profile->count, 1);
}

void
fib_shape_measure (FibFibre *fibre, double axis_length_px)
{
    FibShape *shape = &fibre->shape;
    const FibPath *lumen = fibre->lumen;

    measure_area (shape, fibre->outline, lumen);
    measure_thickness (shape, &fibre->profile);
    shape->lumen_area = lumen ? fib_path_area (lumen) : NAN;
    shape->lumen_perimeter = lumen ? fib_path_length (lumen) : NAN;
    shape->outer_perimeter = isnan (axis_length_px) ? fib_path_length (fibre->outline) : NAN;
    shape->centre_line_length =
        lumen ? (shape->outer_perimeter + shape->lumen_perimeter) / 2 : axis_length_px;
}
