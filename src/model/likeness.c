#include "model/likeness.h"

#define STRIDE 4
#define LEAST_POINTS 12

/* Another threshold moves a face by up to this many pixels, or this share of a wall. An object that was
 * reshaped afterwards is given more room. */
#define LEAST_SLACK_PX 2.5
#define SLACK_WALLS 0.3
#define ENCLOSING_SLACK 1.7

/* A fibril or a grain of dust may come or go along this share of an outline; a neighbour takes more. */
#define MOST_STRAYING 0.08

/* Shares of the wall's area: beyond the first it is another object, and beyond the second it is no longer
 * what was approved. Small objects are allowed a shift of their faces as well. */
#define SAME_AREA 0.4
#define SAME_SHIFT_PX 0.5
#define STEADY_AREA 0.04
#define STEADY_SHIFT_PX 0.1

FibPath *
fib_likeness_thin_out (const FibPath *outline)
{
    int count = MIN (outline->count, CLAMP (outline->count / STRIDE, LEAST_POINTS, FIB_LIKENESS_MOST_POINTS));
    FibPath *coarse = fib_path_new (count, TRUE);

    for (int i = 0; i < count; i++)
        coarse->points[i] = outline->points[(gint64) i * outline->count / count];
    return coarse;
}

FibLikeness
fib_likeness_of (const FibFibre *fibre)
{
    return (FibLikeness){ fibre->anchor, fib_likeness_thin_out (fibre->outline), fibre->shape.wall_area,
                          fibre->kind };
}

static void
clear_likeness (gpointer data)
{
    g_clear_pointer (&((FibLikeness *) data)->outline, fib_path_free);
}

GArray *
fib_likenesses_new (void)
{
    GArray *likenesses = g_array_new (FALSE, FALSE, sizeof (FibLikeness));

    g_array_set_clear_func (likenesses, clear_likeness);
    return likenesses;
}

static gboolean
is_near (const FibPath *ring, FibPoint point, double slack_px)
{
    for (int i = 0; i < ring->count; i++) {
        FibPoint side = fib_point_sub (fib_path_at (ring, i + 1), ring->points[i]),
                 off = fib_point_sub (point, ring->points[i]);
        double squared = fib_point_dot (side, side),
               share = squared > 0 ? fib_point_dot (off, side) / squared : 0;

        off = fib_point_step (off, side, -CLAMP (share, 0, 1));
        if (fib_point_dot (off, off) <= slack_px * slack_px)
            return TRUE;
    }
    return FALSE;
}

static gboolean
follows (const FibPath *path, const FibPath *ring, double slack_px, gboolean or_inside)
{
    int straying = 0;

    for (int i = 0; i < path->count; i++)
        straying += !is_near (ring, path->points[i], slack_px) &&
                    !(or_inside && fib_path_contains (ring, path->points[i]));
    return straying <= MOST_STRAYING * path->count;
}

/* In units of what is allowed. An area that is not known has not grown. */
static double
growth (const FibLikeness *likeness, const FibFibre *fibre, double share, double shift_px)
{
    double allowed = share * fabs (likeness->wall_area) + shift_px * fib_path_length (likeness->outline),
           grown = (fibre->shape.wall_area - likeness->wall_area) / allowed;
    return isnan (grown) ? 0 : grown;
}

gboolean
fib_likeness_is_of (const FibLikeness *likeness, const FibFibre *fibre, double wall_px)
{
    g_autoptr (FibPath) now = fib_likeness_thin_out (fibre->outline);
    double grown = growth (likeness, fibre, SAME_AREA, SAME_SHIFT_PX);

    /* The chords of a very long outline cut its bends. */
    double slack_px =
        MAX (MAX (LEAST_SLACK_PX, SLACK_WALLS * wall_px), fib_path_length (now) / now->count / 2);
    if (likeness->enclosing)
        return follows (now, likeness->outline, ENCLOSING_SLACK * slack_px, TRUE);
    return fabs (grown) <= 1 && follows (now, likeness->outline, slack_px, FALSE) &&
           follows (likeness->outline, now, slack_px, FALSE);
}

gboolean
fib_likeness_still_holds (const FibLikeness *likeness, const FibFibre *fibre)
{
    return (likeness->kind == FIB_CLASS_UNKNOWN || likeness->kind == fibre->kind) &&
           fabs (growth (likeness, fibre, STEADY_AREA, STEADY_SHIFT_PX)) <= 1;
}
