#include "segment/finders/packed/basins.h"

#include "base/parallel.h"
#include "ops/filter/threshold.h"
#include "ops/label/labelling.h"

/* Levels are evenly spaced over the section's greys, less this share of its pixels at either end. */
#define LEVELS 24
#define OUTLYING_SHARE 0.005
/* Fewer pixels have no shape to judge. */
#define LEAST_AREA_PX 10
/* Pixels of a lumen fill at least this share of its outline; the rest is debris. A patch that the
 * image's edge cuts must be cleaner, or it may be the resin around whole fibres. */
#define LEAST_DARK_SHARE 0.7
#define LEAST_DARK_SHARE_AT_EDGE 0.95

typedef struct {
    const FibScene *scene;
    const FibLabelling *basins;
    int level;
    FibCell **cells; /* by basin */
} Job;

static gboolean
may_be_lumen (const FibRegion *basin, FibRect area)
{
    gboolean whole = fib_rect_equal (fib_rect_intersect (basin->box, fib_rect_grow (area, -1)), basin->box);
    double least_dark = whole ? LEAST_DARK_SHARE : LEAST_DARK_SHARE_AT_EDGE;

    return basin->size >= LEAST_AREA_PX && basin->size >= least_dark * (double) basin->contours[0].area &&
           basin->box.width < area.width && basin->box.height < area.height;
}

static void
weigh_basin (guint index, gpointer data)
{
    const Job *job = data;
    const FibRegion *basin = &job->basins->regions[index];
    const FibContour *contour = &basin->contours[0];

    if (!may_be_lumen (basin, fib_plane_rect (job->scene->grey)))
        return;

    g_autoptr (FibPath) outline = fib_path_new ((int) contour->count, TRUE);
    for (guint i = 0; i < contour->count; i++)
        outline->points[i] = (FibPoint){ contour->corners[i].x, contour->corners[i].y };
    job->cells[index] = fib_cell_new (job->scene, outline, job->level);
}

static void
add_level (const FibSection *section, const FibScene *scene, int level, GPtrArray *cells)
{
    g_autoptr (FibImage) walls = fib_threshold (section->gpu, section->filtered, level);
    g_autoptr (FibLabelling) basins = fib_label (
        section->gpu, walls,
        (FibLabelOptions){ .connectivity = 4, .background = 1, .contours = TRUE, .unpainted = TRUE });
    g_autofree FibCell **found = g_new0 (FibCell *, basins->count);

    fib_parallel_for (basins->count, weigh_basin, &(Job){ scene, basins, level, found },
                      section->cancellable);
    for (guint i = 0; i < basins->count; i++)
        if (found[i])
            g_ptr_array_add (cells, found[i]);
}

static double
level_above (const guint32 counts[FIB_HISTOGRAM_BINS], double pixels)
{
    int bin = 0;
    double below = counts[0];

    while (below < pixels && bin + 1 < FIB_HISTOGRAM_BINS)
        below += counts[++bin];
    return (bin + 0.5) * (G_MAXUINT16 + 1) / FIB_HISTOGRAM_BINS;
}

/* A lumen goes before the darker pockets within it. */
static double
rank (const FibCell *cell)
{
    return cell->merit + log (cell->radius_px);
}

static int
best_first (gconstpointer first, gconstpointer second)
{
    double a = rank (*(FibCell *const *) first), b = rank (*(FibCell *const *) second);
    return (a < b) - (a > b);
}

static void
gauge_levels (const FibSection *section)
{
    guint32 counts[FIB_HISTOGRAM_BINS] = { 0 };
    double pixels = (double) fib_plane_count (section->soft);

    fib_histogram (section->gpu, section->filtered, counts);
    section->gauge->packed.low = level_above (counts, OUTLYING_SHARE * pixels);
    /* A few walls may be all among the outlying pixels. */
    section->gauge->packed.high = MAX (level_above (counts, (1 - OUTLYING_SHARE) * pixels),
                                       section->survey->resin + section->survey->contrast);
}

GPtrArray *
fib_basins_find (const FibSection *section, const FibScene *scene)
{
    GPtrArray *cells = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_cell_free);

    if (!section->gauge->taken)
        gauge_levels (section);

    double low = section->gauge->packed.low, high = section->gauge->packed.high;
    for (int i = 1; i <= LEVELS && !g_cancellable_is_cancelled (section->cancellable); i++)
        add_level (section, scene, (int) (low + (high - low) * i / (LEVELS + 1)), cells);
    g_ptr_array_sort (cells, best_first);
    return cells;
}
