#include "segment/finders/packed/packed.h"

#include "base/sample.h"
#include "ops/section/soften.h"
#include "segment/finders/packed/basins.h"
#include "segment/finders/packed/choose.h"
#include "segment/finders/packed/outer-face.h"
#include "segment/finders/packed/shared-wall.h"
#include "segment/finders/packed/walls.h"

/* Scales are taken from this share of the cells, the best. */
#define SUREST_SHARE 0.25
/* A wall is this many times as thick as its crest is deep, roughly. */
#define WALL_CRESTS 1.5
/* Until gaps are told from lumens, only cells of this merit stand in the way of others' walls. */
#define LIKELY_MERIT 5
/* A shared wall claims a little more than its thickness, to reach into the tips of gaps. */
#define CLAIM_WALLS 1.25
/* The corner of a square cell lies 1.4 thicknesses from its lumen, and further if the lumen is rounded. */
#define CORNER_WALLS 2.5
/* A cell with less merit is marked for review: as a gap if this much of its wall is others'. */
#define SURE_MERIT 1
#define GAP_CLAIMED 0.25

/* The median of a field of FibCell over the surest cells. */
static double
typical (const GPtrArray *cells, glong offset)
{
    guint count = (guint) ceil (SUREST_SHARE * cells->len);
    g_autofree double *values = g_new0 (double, count);

    for (guint i = 0; i < count; i++)
        values[i] = G_STRUCT_MEMBER (double, cells->pdata[i], offset);
    return count ? fib_median_of (values, count) : 1;
}

/* Traces a first wall for every candidate, and keeps those that have one of their own. */
static GPtrArray *
drop_gaps (FibScene scene, GPtrArray *candidates, FibGauge *gauge, GCancellable *cancellable)
{
    FibRect area = fib_plane_rect (scene.grey);
    g_autoptr (FibPlane) lumens = fib_cells_paint_lumens (candidates, LIKELY_MERIT, area);

    scene.labels = lumens;
    scene.wall_px = gauge->taken ? gauge->packed.first_wall_px
                                 : WALL_CRESTS * typical (candidates, G_STRUCT_OFFSET (FibCell, crest_px));
    if (!gauge->taken) {
        gauge->packed.first_wall_px = scene.wall_px;
        gauge->packed.shared = fib_walls_are_shared (&scene, candidates);
    }
    if (gauge->packed.shared)
        fib_shared_walls_trace (&scene, candidates, CLAIM_WALLS);
    else
        fib_outer_faces_trace (&scene, candidates, cancellable);
    return g_cancellable_is_cancelled (cancellable) ? g_ptr_array_new ()
                                                    : fib_cells_walled (candidates, area);
}

/* Traces the walls again, now that all their neighbours and their typical thickness are known. */
static void
settle_walls (FibScene scene, GPtrArray *cells, FibGauge *gauge, GCancellable *cancellable)
{
    g_autoptr (FibPlane) lumens = fib_cells_paint_lumens (cells, 0, fib_plane_rect (scene.grey));

    if (!gauge->taken)
        gauge->packed.wall_px = typical (cells, G_STRUCT_OFFSET (FibCell, wall_px));
    scene.labels = lumens;
    scene.wall_px = gauge->packed.wall_px;
    if (gauge->packed.shared)
        fib_shared_walls_trace (&scene, cells, CORNER_WALLS);
    else
        fib_outer_faces_trace (&scene, cells, cancellable);
}

static FibNote
note_on (const FibCell *cell, FibPoint anchor)
{
    FibNote note = { anchor, FIB_CLASS_INTACT };

    if (cell->merit < SURE_MERIT)
        note.doubts = cell->claimed > GAP_CLAIMED ? FIB_DOUBT_GAP : FIB_DOUBT_FAINT_WALL;
    return note;
}

static FibSegmentation *
draw_cells (const GPtrArray *cells, FibRect area, GCancellable *cancellable)
{
    g_autofree FibPoint *anchors = g_new0 (FibPoint, cells->len);
    g_autoptr (FibPlane) labels = fib_walls_paint (cells, area, anchors, cancellable);
    FibSegmentation *segmentation = fib_segmentation_new_from_labels (labels, cells->len);

    for (guint i = 0; i < cells->len; i++) {
        FibNote note = note_on (cells->pdata[i], anchors[i]);
        if (note.at.x >= 0)
            g_array_append_val (segmentation->notes, note);
    }
    return segmentation;
}

FibSegmentation *
fib_segment_packed (const FibSection *section)
{
    FibRect area = fib_plane_rect (section->soft);
    FibScene scene = { .grey = section->soft,
                       .contrast = section->survey->contrast,
                       .noise = FIB_SOFTENED_NOISE * section->survey->noise };

    if (!fib_survey_shows_walls (section->survey))
        return fib_segmentation_new (fib_plane_new (FIB_PIXEL_U16, area.width, area.height));

    g_autoptr (GPtrArray) basins = fib_basins_find (section, &scene);
    g_autoptr (GPtrArray) candidates = fib_cells_apart (basins, area);
    g_autoptr (GPtrArray) cells = drop_gaps (scene, candidates, section->gauge, section->cancellable);

    settle_walls (scene, cells, section->gauge, section->cancellable);
    return draw_cells (cells, area, section->cancellable);
}
