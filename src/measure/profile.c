/* The two faces of a wall are first paired in order, coarsely, by the ladder whose rungs are shortest in all.
 * Nearest points alone would jump between the sides of a flat lumen. Each rung then settles on the nearest
 * points near its ends. */

#include "measure/profile.h"

#include "base/sample.h"
#include "measure/curve.h"

#define USUAL_LADDER_POINTS 96

/* A ladder with longer steps than this cuts the wall's bends. It is then laid again with twice as many,
 * within a corridor round the last, so that the work grows only as the wall's length. */
#define LONGEST_STEP 12
#define CORRIDOR_STEPS 6

/* A rung this many times the usual is sought anew, among this many points to each side. */
#define STRAY_RUNG 2.5
#define STRAY_REACH 1024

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
    /* The first ladder tries every pair of steps, so their number may grow as the root of the length. */
    double length = (double) path->count / (USUAL_LADDER_POINTS * LONGEST_STEP);
    int most = (int) (USUAL_LADDER_POINTS * sqrt (MAX (1, length)));

    return (Rail){ path, start, CLAMP (path->count / 2, 1, most) };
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

/* For one step of the first rail, the steps of the second that it may be paired with. */
typedef struct {
    int first, last;
    gsize cells; /* how many the rows above have */
} Row;

typedef struct {
    int i, j;
} Pairing;

enum {
    DOWN = 1 << 0,
    ACROSS = 1 << 1,
};

static double
cost_in (const double *costs, const Row *row, int j)
{
    return j >= row->first && j <= row->last ? costs[j] : INFINITY;
}

/* Dynamic programming for the least area swept by a rung that only moves forwards. Returns the Pairing of
 * each rung, last first. */
static GArray *
lay_ladder (const Rail rails[2], Row *rows)
{
    int columns = rails[1].steps + 1, bottom = rails[0].steps;
    double down = (double) rails[0].path->count / rails[0].steps;
    double across = (double) rails[1].path->count / rails[1].steps;
    g_autofree double *costs = g_new0 (double, 2 * (gsize) columns);
    g_autofree FibPoint *tops = g_new0 (FibPoint, columns);

    for (int i = 1; i <= bottom; i++)
        rows[i].cells = rows[i - 1].cells + rows[i - 1].last - rows[i - 1].first + 1;
    for (int j = 0; j < columns; j++)
        tops[j] = rails[1].path->points[rail_index (&rails[1], j)];

    g_autofree guint8 *moves = g_new0 (guint8, rows[bottom].cells + columns);
    for (int i = 0; i <= bottom; i++) {
        FibPoint foot = rails[0].path->points[rail_index (&rails[0], i)];
        double *here = costs + (gsize) (i % 2) * columns, *above = costs + (gsize) (1 - i % 2) * columns;
        for (int j = rows[i].first + (i == 0); j <= rows[i].last; j++) {
            double rung = fib_point_distance (foot, tops[j]);
            double by_down = i ? cost_in (above, &rows[i - 1], j) + rung * down : INFINITY;
            double by_across = cost_in (here, &rows[i], j - 1) + rung * across;
            double by_both = i ? cost_in (above, &rows[i - 1], j - 1) + rung * (down + across) : INFINITY;

            here[j] = MIN (by_both, MIN (by_down, by_across));
            moves[rows[i].cells + j - rows[i].first] = here[j] == by_both   ? DOWN | ACROSS
                                                       : here[j] == by_down ? DOWN
                                                                            : ACROSS;
        }
    }

    GArray *ladder = g_array_new (FALSE, FALSE, sizeof (Pairing));
    for (Pairing at = { bottom, columns - 1 };;) {
        int move = moves[rows[at.i].cells + at.j - rows[at.i].first];
        g_array_append_val (ladder, at);
        if (!move)
            return ladder;
        at = (Pairing){ at.i - !!(move & DOWN), at.j - !!(move & ACROSS) };
    }
}

/* Round a ladder on rails that had fewer steps by the factors `finer`; with NULL, everywhere. */
static Row *
corridor_new (const Rail rails[2], const GArray *ladder, const int finer[2])
{
    Row *rows = g_new0 (Row, rails[0].steps + 1);

    for (int i = 0; i <= rails[0].steps; i++)
        rows[i] = ladder ? (Row){ rails[1].steps, 0 } : (Row){ 0, rails[1].steps };
    for (guint k = 0; ladder && k < ladder->len; k++) {
        Pairing at = g_array_index (ladder, Pairing, k);
        int row = at.i * finer[0], column = at.j * finer[1];
        for (int i = MAX (0, row - CORRIDOR_STEPS); i <= MIN (rails[0].steps, row + CORRIDOR_STEPS); i++) {
            rows[i].first = MIN (rows[i].first, MAX (0, column - CORRIDOR_STEPS));
            rows[i].last = MAX (rows[i].last, MIN (rails[1].steps, column + CORRIDOR_STEPS));
        }
    }
    return rows;
}

static GArray *
pair_faces (const Rail coarse[2])
{
    Rail rails[2] = { coarse[0], coarse[1] };
    g_autoptr (GArray) ladder = NULL;

    for (int finer[2] = { 1, 1 }; !ladder || finer[0] > 1 || finer[1] > 1;) {
        g_autofree Row *rows = corridor_new (rails, ladder, finer);

        g_clear_pointer (&ladder, g_array_unref);
        ladder = lay_ladder (rails, rows);
        for (int side = 0; side < 2; side++) {
            finer[side] = rails[side].path->count > LONGEST_STEP * rails[side].steps ? 2 : 1;
            rails[side].steps *= finer[side];
        }
    }

    GArray *spots = g_array_sized_new (FALSE, FALSE, sizeof (Spot), ladder->len);
    for (guint k = ladder->len; k-- > 0;) {
        Spot spot =
            spot_between (rails, g_array_index (ladder, Pairing, k).i, g_array_index (ladder, Pairing, k).j);
        g_array_append_val (spots, spot);
    }
    return spots;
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
        Spot spot = { at };
        for (int side = 0; side < 2; side++)
            spot.near[side] = fib_curve_nearest_around (
                rails[side].path, at, g_array_index (spots, Spot, (top + i) % profile.count).near[side],
                STRAY_REACH);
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
