#include "segment/finders/packed/outer-face.h"

#include "base/parallel.h"
#include "base/sample.h"
#include "measure/curve.h"

/* A face is sought at this many depths on each normal of the lumen. */
#define DEPTHS 40
/* It lies no further out than these many lumen radii and typical walls together. */
#define REACH_RADII 0.5
#define REACH_WALLS 2
/* The grey's fall is taken these shares of a typical wall to either side: the wider sees a blurred face,
 * and the narrower keeps the face close to a thin seam. */
#define WIDE_WALLS 0.2
#define NARROW_WALLS 0.07
/* Grey above this share of the wall's contrast draws the face outwards, and darker grey holds it back. */
#define WALL_LEVEL 0.8
#define FILL_WEIGHT 0.5
/* Past this share of the way to the next lumen, any fall is that lumen's, and each typical wall costs so
 * much. */
#define MOST_OF_ROOM 0.7
#define TRESPASS_COST 1
/* The cost of a change of thickness, for a slope of one in one; and the most depths it changes by at once. */
#define STIFFNESS 0.5
#define MOST_JUMP 3
/* A face shows where the grey falls by this share of the contrast, between these shares of the wall. */
#define LEAST_FALL 0.1
#define WITHIN_FACE 0.75
#define BEYOND_FACE 1.25

typedef float Row[DEPTHS];

/* How far a normal goes before it meets another lumen; INFINITY if that is beyond reach. */
static double
room_along (const FibScene *scene, const FibCell *cell, guint32 label, int index, double reach_px)
{
    for (int depth = 1; depth < reach_px; depth++) {
        guint32 met = fib_scene_label (scene, fib_cell_point (cell, index, depth));
        if (met && met != label && met != FIB_LABEL_BEYOND)
            return depth;
    }
    return INFINITY;
}

/* As a share of the wall's contrast. */
static inline double
fall_at (const FibScene *scene, const FibCell *cell, int index, double depth_px, double reach_walls)
{
    double reach_px = reach_walls * scene->wall_px;

    return (fib_scene_grey (scene, fib_cell_point (cell, index, depth_px - reach_px)) -
            fib_scene_grey (scene, fib_cell_point (cell, index, depth_px + reach_px))) /
           cell->contrast;
}

/* What speaks for the face lying at each depth of one normal. */
static void
rate_depths (const FibScene *scene, const FibCell *cell, int index, double step_px, double room_px, Row gains)
{
    double filled = 0, crest = 0;

    for (int k = 0; k < DEPTHS; k++) {
        double depth = (k + 1) * step_px;
        double height =
            (fib_scene_grey (scene, fib_cell_point (cell, index, depth)) - cell->floor) / cell->contrast;
        double trespass = (depth - MOST_OF_ROOM * room_px) / scene->wall_px;

        /* The rise from the lumen to the crest is dark, but is wall. */
        crest = MAX (crest, height);
        if (depth > cell->crest_px || height < crest)
            filled += FILL_WEIGHT * (MIN (height, 1) - WALL_LEVEL) * step_px / scene->wall_px;
        gains[k] = (float) (trespass > 0 ? MIN (filled, 0) - TRESPASS_COST * trespass
                                         : filled + (fall_at (scene, cell, index, depth, WIDE_WALLS) / 2 +
                                                     fall_at (scene, cell, index, depth, NARROW_WALLS)));
    }
}

/* A row of totals has MOST_JUMP impossible depths at either end, so that loops over it can be vectorised. */
typedef float Totals[DEPTHS + 2 * MOST_JUMP];

static inline float
total_after (const Totals before, int depth, int jump, float jump_cost)
{
    return before[MOST_JUMP + depth + jump] - jump_cost * (float) (jump * jump);
}

static void
advance (const Totals before, const Row gains, float jump_cost, Totals after)
{
    Row best;

    for (int k = 0; k < DEPTHS; k++)
        best[k] = -INFINITY;
    for (int jump = -MOST_JUMP; jump <= MOST_JUMP; jump++)
        for (int k = 0; k < DEPTHS; k++)
            best[k] = MAX (total_after (before, k, jump, jump_cost), best[k]);
    for (int k = 0; k < DEPTHS; k++)
        best[k] += gains[k];
    memcpy (after + MOST_JUMP, best, sizeof best);
}

static int
came_from (const Totals before, int depth, float jump_cost)
{
    int best = -MIN (MOST_JUMP, depth);

    for (int jump = best + 1; jump <= MOST_JUMP; jump++)
        if (total_after (before, depth, jump, jump_cost) > total_after (before, depth, best, jump_cost))
            best = jump;
    return depth + best;
}

/* The depths with the greatest gain less the cost of bending, by dynamic programming. Going twice round and
 * keeping the middle lap closes the ring. */
static void
best_ring (Row *gains, int count, float jump_cost, double *depths)
{
    int steps = 2 * count, at = 0;
    g_autofree Totals *totals = g_new0 (Totals, steps + 1);

    for (int i = 0; i <= steps; i++)
        for (int k = 0; k < MOST_JUMP; k++)
            totals[i][k] = totals[i][MOST_JUMP + DEPTHS + k] = -INFINITY;
    for (int i = 0; i < steps; i++)
        advance (totals[i], gains[i % count], jump_cost, totals[i + 1]);
    for (int k = 1; k < DEPTHS; k++)
        if (totals[steps][MOST_JUMP + k] > totals[steps][MOST_JUMP + at])
            at = k;
    for (int i = steps - 1; i >= count / 2; i--) {
        depths[i % count] = at + 1;
        at = came_from (totals[i], at, jump_cost);
    }
}

static double
share_that_shows (const FibScene *scene, const FibCell *cell, const double *depths_px)
{
    int showing = 0;

    for (int i = 0; i < cell->lumen->count; i++)
        showing += fib_scene_grey (scene, fib_cell_point (cell, i, WITHIN_FACE * depths_px[i])) -
                       fib_scene_grey (scene, fib_cell_point (cell, i, BEYOND_FACE * depths_px[i])) >
                   LEAST_FALL * cell->contrast;
    return (double) showing / cell->lumen->count;
}

typedef struct {
    const FibScene *scene;
    GPtrArray *cells;
} Job;

static void
trace (guint number, gpointer data)
{
    const Job *job = data;
    const FibScene *scene = job->scene;
    FibCell *cell = job->cells->pdata[number];
    int count = cell->lumen->count;
    double reach_px = REACH_RADII * cell->radius_px + REACH_WALLS * scene->wall_px,
           step_px = reach_px / DEPTHS;
    double spacing_px = (fib_path_length (cell->lumen) + G_PI * scene->wall_px) / count;
    g_autofree Row *gains = g_new0 (Row, count);
    g_autofree double *depths = g_new0 (double, count);

    for (int i = 0; i < count; i++)
        rate_depths (scene, cell, i, step_px,
                     room_along (scene, cell, number + 1, i, reach_px / MOST_OF_ROOM), gains[i]);
    best_ring (gains, count, (float) (STIFFNESS * pow (step_px / spacing_px, 2)), depths);

    g_clear_pointer (&cell->outer, fib_path_free);
    cell->outer = fib_path_new (count, TRUE);
    for (int i = 0; i < count; i++) {
        depths[i] *= step_px;
        cell->outer->points[i] = fib_cell_point (cell, i, depths[i]);
    }
    fib_curve_smooth (cell->outer, 1);
    cell->wall_px = fib_median_of (depths, count);
    cell->outlined = share_that_shows (scene, cell, depths);
}

void
fib_outer_faces_trace (const FibScene *scene, GPtrArray *cells, GCancellable *cancellable)
{
    fib_parallel_for (cells->len, trace, &(Job){ scene, cells }, cancellable);
}
