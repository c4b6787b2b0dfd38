#include "synthetic/polygon.h"

#define ELLIPSE_CORNERS 360

GArray *
fib_polygon_new (void)
{
    return g_array_new (FALSE, FALSE, sizeof (FibPoint));
}

GArray *
fib_polygon_new_ellipse (FibPoint centre, double half_length, double half_width, double angle)
{
    GArray *polygon = fib_polygon_new ();

    for (int i = 0; i < ELLIPSE_CORNERS; i++) {
        double phase = 2 * G_PI * i / ELLIPSE_CORNERS;
        fib_polygon_append (polygon, (FibPoint){ half_length * cos (phase), half_width * sin (phase) });
    }
    fib_polygon_move (polygon, angle, centre);
    return polygon;
}

GArray *
fib_polygon_new_band (const GArray *centre, const GArray *widths)
{
    GArray *polygon = fib_polygon_new ();
    guint count = centre->len;

    g_array_set_size (polygon, 2 * count);
    for (guint i = 0; i < count; i++) {
        FibPoint along = fib_point_unit (fib_point_sub (*fib_polygon_at (centre, MIN (i + 1, count - 1)),
                                                        *fib_polygon_at (centre, MAX (i, 1) - 1)));
        FibPoint across = { along.y, -along.x }, point = *fib_polygon_at (centre, i);
        double half = g_array_index (widths, double, i) / 2;

        *fib_polygon_at (polygon, i) = fib_point_step (point, across, half);
        *fib_polygon_at (polygon, 2 * count - 1 - i) = fib_point_step (point, across, -half);
    }
    return polygon;
}

static double
signed_area (const GArray *polygon)
{
    double twice = 0;
    for (guint i = 0; i < polygon->len; i++)
        twice += fib_point_cross (*fib_polygon_at (polygon, i), *fib_polygon_at (polygon, i + 1));
    return twice / 2;
}

double
fib_polygon_area (const GArray *polygon)
{
    return fabs (signed_area (polygon));
}

double
fib_polygon_perimeter (const GArray *polygon)
{
    double length = 0;
    for (guint i = 0; i < polygon->len; i++)
        length += fib_point_distance (*fib_polygon_at (polygon, i), *fib_polygon_at (polygon, i + 1));
    return length;
}

FibRect
fib_polygon_bounds (const GArray *polygon)
{
    FibPoint low = *fib_polygon_at (polygon, 0), high = low;

    for (guint i = 1; i < polygon->len; i++) {
        FibPoint point = *fib_polygon_at (polygon, i);
        low = (FibPoint){ MIN (low.x, point.x), MIN (low.y, point.y) };
        high = (FibPoint){ MAX (high.x, point.x), MAX (high.y, point.y) };
    }
    int x = (int) floor (low.x), y = (int) floor (low.y);
    return (FibRect){ x, y, (int) floor (high.x) + 1 - x, (int) floor (high.y) + 1 - y };
}

void
fib_polygon_move (GArray *polygon, double angle, FibPoint shift)
{
    double c = cos (angle), s = sin (angle);

    for (guint i = 0; i < polygon->len; i++) {
        FibPoint *p = fib_polygon_at (polygon, i);
        *p = (FibPoint){ c * p->x - s * p->y + shift.x, s * p->x + c * p->y + shift.y };
    }
}

/* The shortest way from a corner of `corners` to a side of `sides`. */
static double
corner_travel (const GArray *corners, const GArray *sides, FibPoint direction)
{
    double shortest = INFINITY;

    for (guint j = 0; j < sides->len; j++) {
        FibPoint a = *fib_polygon_at (sides, j), b = *fib_polygon_at (sides, j + 1);
        double from = fib_point_cross (direction, a), to = fib_point_cross (direction, b);

        for (guint i = 0; i < corners->len; i++) {
            FibPoint corner = g_array_index (corners, FibPoint, i);
            double lane = fib_point_cross (direction, corner);
            if ((from <= lane) == (to <= lane))
                continue;
            FibPoint hit = fib_point_mix (a, b, (lane - from) / (to - from));
            shortest = fmin (shortest, fib_point_dot (fib_point_sub (hit, corner), direction));
        }
    }
    return shortest;
}

double
fib_polygon_travel (const GArray *moving, const GArray *fixed, FibPoint direction)
{
    return fmin (corner_travel (moving, fixed, direction),
                 corner_travel (fixed, moving, (FibPoint){ -direction.x, -direction.y }));
}

/* A piece of a side, within one row, covers all to its right. `steps` holds how the coverage changes from
 * each pixel to the next, so that a running sum gives the coverage. */
static void
add_piece (double *steps, int width, double left, double right, double rise)
{
    for (int x = MAX ((int) floor (left), -1); x < width && x <= right; x++) {
        double from = x < 0 ? left : fmax (left, x), to = fmin (right, x + 1);
        double part = right > left ? rise * (to - from) / (right - left) : rise;
        double uncovered = x < 0 ? 1 : (from + to) / 2 - x;

        if (x >= 0)
            steps[x] += part * (1 - uncovered);
        steps[x + 1] += part * uncovered;
    }
}

static void
add_side (double *steps, FibRect area, FibPoint a, FibPoint b)
{
    FibPoint origin = { area.x, area.y };
    FibPoint top = fib_point_sub (a.y < b.y ? a : b, origin),
             bottom = fib_point_sub (a.y < b.y ? b : a, origin);

    if (top.y == bottom.y)
        return;
    double slope = (bottom.x - top.x) / (bottom.y - top.y), sign = a.y < b.y ? -1 : 1;
    for (int y = MAX ((int) floor (top.y), 0); y < area.height && y < bottom.y; y++) {
        double y0 = fmax (top.y, y), y1 = fmin (bottom.y, y + 1);
        double x0 = top.x + slope * (y0 - top.y), x1 = top.x + slope * (y1 - top.y);
        double *row = steps + (gsize) y * (area.width + 1);

        if (fmax (x0, x1) < 0)
            row[0] += sign * (y1 - y0);
        else
            add_piece (row, area.width, fmin (x0, x1), fmax (x0, x1), sign * (y1 - y0));
    }
}

void
fib_polygon_paint (const GArray *polygon, double amount, FibPlane *plane)
{
    FibRect area = fib_rect_intersect (fib_polygon_bounds (polygon), fib_plane_rect (plane));

    g_assert (plane->type == FIB_PIXEL_F32);
    if (fib_rect_is_empty (area))
        return;

    g_autofree double *steps = g_new0 (double, (gsize) (area.width + 1) * area.height);
    double gain = signed_area (polygon) < 0 ? -amount : amount;
    for (guint i = 0; i < polygon->len; i++)
        add_side (steps, area, *fib_polygon_at (polygon, i), *fib_polygon_at (polygon, i + 1));

    for (int y = 0; y < area.height; y++) {
        float *row = (float *) fib_plane_row (plane, area.y + y) + area.x;
        double covered = 0;
        for (int x = 0; x < area.width; x++) {
            covered += steps[(gsize) y * (area.width + 1) + x];
            row[x] += (float) (gain * covered);
        }
    }
}
