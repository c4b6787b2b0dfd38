/* The two faces of a wall are first paired in order, coarsely, by the ladder whose rungs are shortest in all.
 * Nearest points alone would jump between the sides of a flat lumen. Each rung then settles on the nearest
 * points near its ends. */

#include "measure/profile.h"

#include "base/sample.h"
#include "measure/curve.h"

#define MOST_LADDER_POINTS 96
#define STRAY_RUNG 2.5

/* A place on the centre line, and the points of the two faces that it lies between. */
typedef struct {
    FibPoint centre;
    int near[2];
} Spot;

/* A face as the ladder sees it: a few of its points, from a start that on a ring is also the end. */
typedef struct {
    const FibPath *path;
    int start, steps;
} Rail;

static Rail
rail_new (const FibPath *path, int start)
{
    return (Rail){ path, start, CLAMP (path->count / 2, 1, MOST_LADDER_POINTS) };
}

static int
rail_index (const Rail *rail, int step)
{
    gint64 span = rail->path->closed ? rail->path->count : rail->path->count - 1;
    return fib_path_index (rail->path, rail->start + (int) (span * step / rail->steps));
}

static Spot
spot_between (const Rail rails[2], int i, int j)
{
    int a = rail_index (&rails[0], i), b = rail_index (&rails[1], j);
    return (Spot){ fib_point_mix (rails[0].path->points[a], rails[1].path->points[b], 0.5), { a, b } };
}

/* Dynamic programming for the least area swept by a rung that only moves forwards. */
static GArray *
pair_faces (const Rail rails[2])
{
    int columns = rails[1].steps + 1, rows = rails[0].steps + 1;
    double down = (double) rails[0].path->count / rails[0].steps;
    double across = (double) rails[1].path->count / rails[1].steps;
    g_autofree double *costs = g_new0 (double, (gsize) rows *columns);
    g_autofree guint8 *moves = g_new0 (guint8, (gsize) rows * columns); /* bit 0 down, bit 1 across */
    FibPoint tops[MOST_LADDER_POINTS + 1] = { 0 };

    for (int j = 0; j < columns; j++)
        tops[j] = rails[1].path->points[rail_index (&rails[1], j)];
    for (int i = 0; i < rows; i++) {
        FibPoint foot = rails[0].path->points[rail_index (&rails[0], i)];
        for (int j = i == 0; j < columns; j++) {
            int cell = i * columns + j;
            double rung = fib_point_distance (foot, tops[j]);
            double by_down = i ? costs[cell - columns] + rung * down : INFINITY;
            double by_across = j ? costs[cell - 1] + rung * across : INFINITY;
            double by_both = i && j ? costs[cell - columns - 1] + rung * (down + across) : INFINITY;

            costs[cell] = MIN (by_both, MIN (by_down, by_across));
            moves[cell] = costs[cell] == by_both ? 3 : costs[cell] == by_down ? 1 : 2;
        }
    }

    GArray *spots = g_array_new (FALSE, FALSE, sizeof (Spot));
    for (int i = rows - 1, j = columns - 1;;) {
        Spot spot = spot_between (rails, i, j);
        int move = moves[i * columns + j];
        g_array_prepend_val (spots, spot);
        if (!move)
            return spots;
        i -= move & 1;
        j -= move >> 1;
    }
}

/* Spots at even steps along a smoothed line through the given ones. */
static GArray *
space_evenly (const GArray *spots, gboolean closed, double *step_px)
{
    const Spot *given = (const Spot *) (void *) spots->data;
    g_autoptr (FibPath) line = fib_path_new ((int) spots->len, closed);

    for (int i = 0; i < line->count; i++)
        line->points[i] = given[i].centre;
    fib_curve_smooth (line, 1.5);

    g_autoptr (FibPath) even = fib_curve_resample (line, FIB_PROFILE_STEP_PX);
    GArray *spaced = g_array_sized_new (FALSE, FALSE, sizeof (Spot), even->count);
    double reached = 0;

    *step_px = fib_path_length (line) / (closed ? even->count : even->count - 1);
    for (int i = 0, from = 0; i < even->count; i++) {
        for (; from + 1 < line->count; from++) {
            double side = fib_point_distance (line->points[from], line->points[from + 1]);
            if (reached + side / 2 > i * *step_px)
                break;
            reached += side;
        }
        Spot spot = { even->points[i], { given[from].near[0], given[from].near[1] } };
        g_array_append_val (spaced, spot);
    }
    return spaced;
}

static FibRung
settle (Spot *spot, const Rail rails[2])
{
    FibRung rung = { spot->centre };

    for (int side = 0; side < 2; side++) {
        rung.faces[side] = fib_curve_project (rails[side].path, spot->centre, &spot->near[side]);
        rung.thickness_px += fib_point_distance (spot->centre, rung.faces[side]);
    }
    spot->centre = fib_point_mix (rung.faces[0], rung.faces[1], 0.5);
    return rung;
}

static FibProfile
climb (const Rail rails[2])
{
    gboolean closed = rails[0].path->closed;
    FibProfile profile = { 0 };
    g_autoptr (GArray) coarse = pair_faces (rails);

    if (closed)
        g_array_set_size (coarse, coarse->len - 1);
    g_autoptr (GArray) rough = space_evenly (coarse, closed, &profile.step_px);
    for (guint i = 0; i < rough->len; i++)
        settle (&g_array_index (rough, Spot, i), rails);

    g_autoptr (GArray) spots = space_evenly (rough, closed, &profile.step_px);
    int top = 0;
    profile.count = (int) spots->len;
    for (int i = 0; closed && i < profile.count; i++)
        if (g_array_index (spots, Spot, i).centre.y < g_array_index (spots, Spot, top).centre.y)
            top = i;
    profile.rungs = g_new0 (FibRung, profile.count);
    for (int i = 0; i < profile.count; i++)
        profile.rungs[i] = settle (&g_array_index (spots, Spot, (top + i) % profile.count), rails);

    /* Where a misshapen wall has led the ladder astray, the nearest points of all are the truer rung. */
    double longest = STRAY_RUNG * fib_profile_median_thickness (&profile);
    for (int i = 0; i < profile.count; i++) {
        FibPoint at = profile.rungs[i].centre;
        if (profile.rungs[i].thickness_px <= longest)
            continue;
        Spot spot = { at, { fib_curve_nearest (rails[0].path, at), fib_curve_nearest (rails[1].path, at) } };
        profile.rungs[i] = settle (&spot, rails);
    }
    return profile;
}

/* The ladder starts where the faces are nearest and run the same way, which is sure to be a true rung. */
FibProfile
fib_profile_around (const FibPath *lumen, const FibPath *outline)
{
    Rail rails[2] = { rail_new (lumen, 0), rail_new (outline, 0) };
    int stride = MAX (1, lumen->count / 16);
    double least = INFINITY;

    for (int i = 0; i < lumen->count; i += stride) {
        int j = fib_curve_nearest (outline, lumen->points[i]);
        double parallel = fib_point_dot (fib_curve_tangent (lumen, i, 2), fib_curve_tangent (outline, j, 2));
        double cost = (fib_point_distance (lumen->points[i], outline->points[j]) + 1) * (6 - 5 * parallel);
        if (cost < least) {
            least = cost;
            rails[0].start = i;
            rails[1].start = j;
        }
    }
    return climb (rails);
}

FibProfile
fib_profile_between (const FibPath *first, const FibPath *second)
{
    return climb ((Rail[]){ rail_new (first, 0), rail_new (second, 0) });
}

FibPath *
fib_profile_centre_line (const FibProfile *profile, gboolean closed)
{
    FibPath *line = fib_path_new (profile->count, closed);
    for (int i = 0; i < profile->count; i++)
        line->points[i] = profile->rungs[i].centre;
    return line;
}

double
fib_profile_median_thickness (const FibProfile *profile)
{
    g_autofree double *values = g_new0 (double, profile->count);
    for (int i = 0; i < profile->count; i++)
        values[i] = profile->rungs[i].thickness_px;
    return fib_median_of (values, profile->count);
}
