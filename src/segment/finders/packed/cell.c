#include "segment/finders/packed/cell.h"

#include "base/sample.h"
#include "measure/curve.h"

/* A lumen's ring has a point every few pixels, within these limits. */
#define POINT_SPACING_PX 2
#define LEAST_POINTS 16
#define MOST_POINTS 128
/* Its ripples are smoothed over the first share of its length, and normals taken over twice the second. */
#define SMOOTHED_SHARE (1 / 40.0)
#define NORMAL_SHARE (1 / 12.0)

/* The wall is looked at on this many normals, in this many steps each. The image's edge may hide all but a
 * share of them. */
#define PROBES 32
#define STEPS 10
#define LEAST_IN_VIEW 0.4
/* The crest of a wall lies within this share of the lumen's radius, and the blur. */
#define CREST_REACH 0.6
/* The floor is read this far from the edge towards the middle. */
#define FLOOR_DEPTH 0.6
/* A wall is judged by its weak places, which are this share of it. */
#define WEAKEST_SHARE 0.1

/* What falls short of these is not worth weighing. */
#define LEAST_SOLIDITY 0.65
#define LEAST_CONTRAST 0.15
#define LEAST_CONTRAST_NOISES 4

/* A lumen is convex, its wall has the section's contrast, is closed and rises steeply all round, and its edge
 * lies a little above half that contrast, clear of what the lumen holds. The merit is that of a flawless
 * cell, less each shortfall times its weight. */
#define FLAWLESS_MERIT 7
#define SOLIDITY_WEIGHT 15
#define CONTRAST_WEIGHT 3
#define CLOSURE_WEIGHT 4
#define STEEPNESS_WEIGHT 2
#define LEVEL_WEIGHT 6
#define BEST_LEVEL 0.6

/* The area of a ring's convex hull, by dropping the points where it turns inwards. */
static double
hull_area (const FibPath *ring)
{
    g_autoptr (FibPath) hull = fib_path_new (ring->count + 1, TRUE);
    FibPoint *kept = hull->points;
    int first = 0, count = 0;

    g_assert (ring->count > 0);
    for (int i = 1; i < ring->count; i++)
        if (ring->points[i].x < ring->points[first].x)
            first = i;
    for (int i = 0; i <= ring->count; i++) {
        FibPoint next = fib_path_at (ring, first + i);
        while (count > 1 && fib_point_cross (fib_point_sub (kept[count - 1], kept[count - 2]),
                                             fib_point_sub (next, kept[count - 1])) > 0)
            count--;
        kept[count++] = next;
    }
    hull->count = count;
    return fib_path_area (hull);
}

static FibPath *
smooth_ring (const FibPath *outline)
{
    double length = fib_path_length (outline);
    double points = CLAMP (length / POINT_SPACING_PX, LEAST_POINTS, MOST_POINTS);
    g_autoptr (FibPath) rough = fib_curve_resample (outline, length / points);

    fib_curve_smooth (rough, MAX (1, SMOOTHED_SHARE * points));
    return fib_curve_resample (rough, fib_path_length (rough) / points);
}

static gboolean
is_in_view (const FibScene *scene, FibPoint at)
{
    return at.x >= 0 && at.y >= 0 && at.x < scene->grey->width && at.y < scene->grey->height;
}

typedef struct {
    double floors[PROBES], crests[PROBES], crests_px[PROBES], rises[PROBES];
    int count;
} Probes;

static void
probe (const FibScene *scene, const FibCell *cell, int index, double half_width, Probes *probes)
{
    double reach = CREST_REACH * cell->radius_px + FIB_CELL_BLUR_PX, edge = reach / 4, crest = -1;
    int n = probes->count;

    if (!is_in_view (scene, fib_cell_point (cell, index, FIB_CELL_BLUR_PX)))
        return;
    for (int step = 1; step <= STEPS; step++) {
        double depth = reach * step / STEPS,
               grey = fib_scene_grey (scene, fib_cell_point (cell, index, depth));
        if (grey > crest) {
            crest = grey;
            probes->crests_px[n] = depth;
        }
    }
    probes->crests[n] = crest;
    probes->floors[n] = fib_scene_grey (scene, fib_cell_point (cell, index, -FLOOR_DEPTH * half_width));
    probes->rises[n] = fib_scene_grey (scene, fib_cell_point (cell, index, edge)) -
                       fib_scene_grey (scene, fib_cell_point (cell, index, -edge));
    probes->count++;
}

static gboolean
weigh (const FibScene *scene, FibCell *cell, double level, double solidity)
{
    Probes probes = { 0 };
    int wanted = MIN (PROBES, cell->lumen->count);
    double half_width = 2 * fib_path_area (cell->lumen) / fib_path_length (cell->lumen);

    for (int i = 0; i < wanted; i++)
        probe (scene, cell, i * cell->lumen->count / wanted, half_width, &probes);
    if (probes.count < LEAST_IN_VIEW * wanted)
        return FALSE;

    cell->floor = fib_median_of (probes.floors, probes.count);
    cell->contrast = fib_median_of (probes.crests, probes.count) - cell->floor;
    if (cell->contrast < MAX (LEAST_CONTRAST * scene->contrast, LEAST_CONTRAST_NOISES * scene->noise))
        return FALSE;

    double closure =
        (fib_quantile (probes.crests, probes.count, WEAKEST_SHARE) - cell->floor) / cell->contrast;
    double steepness = fib_quantile (probes.rises, probes.count, WEAKEST_SHARE) / cell->contrast;
    double height = (level - cell->floor) / cell->contrast;
    cell->crest_px = fib_median_of (probes.crests_px, probes.count);
    cell->merit = FLAWLESS_MERIT - SOLIDITY_WEIGHT * (1 - solidity) -
                  CONTRAST_WEIGHT * log (scene->contrast / cell->contrast) - CLOSURE_WEIGHT * (1 - closure) -
                  STEEPNESS_WEIGHT * (1 - steepness) - LEVEL_WEIGHT * fabs (height - BEST_LEVEL);
    return TRUE;
}

FibCell *
fib_cell_new (const FibScene *scene, const FibPath *outline, double level)
{
    g_autoptr (FibPath) lumen = smooth_ring (outline);
    double area = fib_path_area (lumen), solidity = area / hull_area (lumen);

    if (!(area > 0 && solidity >= LEAST_SOLIDITY))
        return NULL;

    FibCell *cell = g_new0 (FibCell, 1);
    cell->radius_px = sqrt (area / G_PI);
    cell->normals = g_new0 (FibPoint, lumen->count);
    for (int i = 0; i < lumen->count; i++)
        cell->normals[i] = fib_curve_normal (lumen, i, MAX (2, (int) (NORMAL_SHARE * lumen->count)));
    cell->lumen = g_steal_pointer (&lumen);
    if (!weigh (scene, cell, level, MIN (solidity, 1)))
        g_clear_pointer (&cell, fib_cell_free);
    return cell;
}

void
fib_cell_free (FibCell *cell)
{
    fib_path_free (cell->lumen);
    g_clear_pointer (&cell->outer, fib_path_free);
    g_free (cell->normals);
    g_free (cell);
}
