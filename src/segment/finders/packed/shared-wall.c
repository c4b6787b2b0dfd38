#include "segment/finders/packed/shared-wall.h"

#include "base/sample.h"

/* A wall ends where the grey falls below this share of its contrast. */
#define END_LEVEL 0.5
/* It is followed for this many lumen radii and typical walls together. */
#define REACH_RADII 1
#define REACH_WALLS 4
#define STEP_PX 0.5
/* Walls with faces of their own, as in nerve, are joined along less than this share of their length. */
#define LEAST_JOINED 0.6

typedef struct {
    double length_px;
    gboolean shared; /* it ends in another lumen */
    gboolean seen;   /* it ends within reach and within the image */
} Crossing;

static Crossing
cross_wall (const FibScene *scene, const GPtrArray *cells, guint number, int index)
{
    const FibCell *cell = cells->pdata[number];
    int steps = (int) ((REACH_RADII * cell->radius_px + REACH_WALLS * scene->wall_px) / STEP_PX);
    double end = cell->floor + END_LEVEL * cell->contrast;

    for (int step = 1; step < steps; step++) {
        double depth = step * STEP_PX;
        FibPoint at = fib_cell_point (cell, index, depth);
        guint32 met = fib_scene_label (scene, at);

        if (met == FIB_LABEL_BEYOND)
            return (Crossing){ depth + 1, FALSE, FALSE };
        if (met && met != number + 1)
            return (Crossing){ depth, TRUE, TRUE };
        if (depth > FIB_CELL_BLUR_PX && fib_scene_grey (scene, at) < end) {
            met = fib_scene_label (scene, fib_cell_point (cell, index, depth + FIB_CELL_BLUR_PX));
            return (Crossing){ depth, met && met != FIB_LABEL_BEYOND, TRUE };
        }
    }
    return (Crossing){ steps * STEP_PX, FALSE, FALSE };
}

gboolean
fib_walls_are_shared (const FibScene *scene, const GPtrArray *cells)
{
    double shared = 0, seen = 0;

    for (guint number = 0; number < cells->len; number++) {
        const FibCell *cell = cells->pdata[number];
        /* Gaps are joined to all their neighbours, but they are small. */
        double weight = cell->merit * pow (cell->radius_px, 2) / cell->lumen->count;

        for (int i = 0; i < cell->lumen->count; i++) {
            Crossing crossing = cross_wall (scene, cells, number, i);
            shared += weight * crossing.shared;
            seen += weight * crossing.seen;
        }
    }
    return shared > LEAST_JOINED * seen;
}

static void
trace (const FibScene *scene, GPtrArray *cells, guint number, double most_walls)
{
    FibCell *cell = cells->pdata[number];
    int count = cell->lumen->count, seen = 0;
    g_autofree double *lengths = g_new0 (double, count), *own = g_new0 (double, count);

    for (int i = 0; i < count; i++) {
        Crossing crossing = cross_wall (scene, cells, number, i);
        lengths[i] = crossing.length_px;
        if (crossing.seen)
            own[seen++] = crossing.shared ? crossing.length_px / 2 : crossing.length_px;
    }
    cell->wall_px = seen ? fib_median_of (own, seen) : scene->wall_px;
    cell->outlined = 1;

    g_clear_pointer (&cell->outer, fib_path_free);
    cell->outer = fib_path_new (count, TRUE);
    for (int i = 0; i < count; i++)
        cell->outer->points[i] = fib_cell_point (cell, i, MIN (lengths[i], most_walls * cell->wall_px));
}

void
fib_shared_walls_trace (const FibScene *scene, GPtrArray *cells, double most_walls)
{
    for (guint number = 0; number < cells->len; number++)
        trace (scene, cells, number, most_walls);
}
