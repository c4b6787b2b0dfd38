#include "engine/stages.h"

#include "model/checkpoint.h"
#include "ops/filter/threshold.h"
#include "ops/section/soften.h"
#include "segment/artefacts/mend.h"
#include "segment/given.h"
#include "segment/margin.h"
#include "segment/segment.h"

#include <glib/gi18n.h>

static gboolean
same_image (const FibDocument *a, const FibDocument *b)
{
    return a->source == b->source && fib_rect_equal (a->region, b->region) &&
           fib_recipe_group_equal (&a->recipe, &b->recipe, FIB_GROUP_IMAGE);
}

static void
level (FibWork *work)
{
    const FibDocument *document = work->document;
    const FibPlane *file = document->source->grey;

    g_clear_pointer (&work->original, fib_image_unref);
    g_clear_pointer (&work->levelled, fib_image_unref);
    g_clear_pointer (&work->field, fib_plane_unref);
    work->field = fib_margin_find (file, document->region);
    work->survey = fib_survey (file, document->region, &document->recipe);
    work->levelled =
        fib_grey_level (work->gpu, file, document->region, work->field, &work->survey, &document->recipe);
}

static gboolean
same_artefacts (const FibDocument *a, const FibDocument *b)
{
    return fib_recipe_group_equal (&a->recipe, &b->recipe, FIB_GROUP_ARTEFACTS);
}

static void
mend_artefacts (FibWork *work)
{
    g_clear_pointer (&work->mended, fib_image_unref);
    g_clear_pointer (&work->bubbles, g_ptr_array_unref);
    g_clear_pointer (&work->measuring_grey, fib_plane_unref);
    work->bubbles = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_path_free);

    g_autoptr (FibImage) soft = NULL;
    work->mended = fib_mend_artefacts (work->gpu, work->levelled, &work->survey, &work->document->recipe,
                                       work->bubbles, &soft);
    work->measuring_grey = fib_image_download (work->gpu, soft);
}

static gboolean
same_filters (const FibDocument *a, const FibDocument *b)
{
    return fib_recipe_group_equal (&a->recipe, &b->recipe, FIB_GROUP_FILTER);
}

static void
filter (FibWork *work)
{
    g_clear_pointer (&work->filtered, fib_image_unref);
    work->filtered = fib_grey_filter (work->gpu, work->mended, &work->survey, &work->document->recipe);
    fib_histogram (work->gpu, work->filtered, work->histogram);
}

static gboolean
same_threshold (const FibDocument *a, const FibDocument *b)
{
    return fib_recipe_group_equal (&a->recipe, &b->recipe, FIB_GROUP_THRESHOLD);
}

static void
threshold (FibWork *work)
{
    g_clear_pointer (&work->mask, fib_image_unref);
    work->threshold = fib_grey_choose_threshold (work->histogram, &work->survey, &work->document->recipe);
    work->mask = fib_threshold (work->gpu, work->filtered, work->threshold);
}

static gboolean
same_cleaning (const FibDocument *a, const FibDocument *b)
{
    return a->mask == b->mask && a->checkpoint == b->checkpoint &&
           fib_recipe_group_equal (&a->recipe, &b->recipe, FIB_GROUP_CLEAN);
}

static void
segment (FibWork *work)
{
    const FibDocument *document = work->document;
    FibSection section = { work->gpu,       work->cancellable, &document->recipe,
                           &work->survey,   work->filtered,    work->measuring_grey,
                           work->threshold, work->mask,        work->bubbles };

    g_clear_pointer (&work->segmentation, fib_segmentation_unref);
    if (document->checkpoint)
        return;
    work->segmentation = document->mask
                             ? fib_segment_given (document->mask, document->region, work->measuring_grey)
                             : fib_segment (&section);
}

static gboolean
reads_nothing_more (const FibDocument *a, const FibDocument *b)
{
    return TRUE;
}

static void
label (FibWork *work)
{
    g_clear_pointer (&work->objects, fib_objects_free);
    if (!work->segmentation)
        return;

    g_autoptr (FibImage) classes = fib_image_upload (work->gpu, FIB_IMAGE_GREY, work->segmentation->classes);
    work->objects = fib_objects_new (work->gpu, classes);
}

static FibScene
scene_of (const FibWork *work, gboolean exact)
{
    gboolean by_hand = fib_recipe_applies (&work->document->recipe, FIB_PARAM_THRESHOLD_LEVEL);

    return (FibScene){
        .grey = work->measuring_grey,
        .contrast = work->survey.contrast,
        .noise = FIB_SOFTENED_NOISE * work->survey.noise,
        .placing = exact     ? FIB_FACES_AS_DRAWN
                   : by_hand ? FIB_FACES_AT_LEVEL
                             : FIB_FACES_BY_OWN_LEVELS,
        .level = work->threshold,
        .field = work->field,
    };
}

static void
restore (FibWork *work, const FibCheckpoint *checkpoint)
{
    const FibOptics *optics = &checkpoint->optics;
    FibScene scene = scene_of (work, optics->exact);
    FibRect all = fib_plane_rect (checkpoint->ids);

    scene.wall_px = optics->wall_px;
    fib_edge_init (&scene.edge, optics->blur_px, optics->glow, optics->glow_px);
    work->board = fib_board_new (
        work->gpu, work->document->region, &scene, fib_plane_crop (checkpoint->ids, all),
        fib_plane_crop (checkpoint->pinned, all), checkpoint->result->fibres, checkpoint->next_id);
    g_ptr_array_extend_and_steal (work->board->ignored, fib_paths_copy (checkpoint->result->ignored));
    work->levels = checkpoint->result->levels;

    FibEdit *covered = fib_edit_back_to (work->document->edits, checkpoint->edit_count);
    work->replayed = covered ? fib_edit_ref (covered) : NULL;
}

static FibLevels
levels_in_file (const FibWork *work)
{
    const FibSurvey *survey = &work->survey;
    const FibRecipe *recipe = &work->document->recipe;
    FibLevels levels = { .low = survey->low, .high = survey->high, .dark_walls = survey->dark_walls };

    G_STATIC_ASSERT (FIB_LEVEL_BINS == FIB_HISTOGRAM_BINS);
    for (int bin = 0; bin < FIB_LEVEL_BINS; bin++)
        levels.counts[bin] = work->histogram[survey->dark_walls ? FIB_LEVEL_BINS - 1 - bin : bin];
    levels.threshold = fib_recipe_applies (recipe, FIB_PARAM_THRESHOLD_LEVEL)
                           ? recipe->value[FIB_PARAM_THRESHOLD_LEVEL]
                           : fib_survey_to_file (survey, work->threshold);
    return levels;
}

/* The board takes the plane of labels over, as its ids; they are the same until the first edit. */
static void
measure_objects (FibWork *work)
{
    const FibObjects *objects = work->objects;
    FibRect region = work->document->region;
    FibScene scene = scene_of (work, work->segmentation->exact);

    scene.labels = objects->labels;
    fib_scene_calibrate (&scene, objects->traces, objects->count, FIB_CALIBRATE_FULLY);
    g_autoptr (GPtrArray) fibres =
        fib_objects_measure (objects, &scene, work->segmentation->notes, work->cancellable);
    if (!fibres)
        return;

    for (guint i = 0; i < fibres->len; i++) {
        FibFibre *fibre = fibres->pdata[i];
        fibre->id = i + 1;
        fib_fibre_move (fibre, region.x, region.y);
    }
    work->board =
        fib_board_new (work->gpu, region, &scene, fib_plane_ref (objects->labels),
                       fib_plane_new (FIB_PIXEL_U8, region.width, region.height), fibres, fibres->len + 1);
    work->levels = levels_in_file (work);
}

static void
clear_board (FibWork *work)
{
    g_clear_pointer (&work->board, fib_board_free);
    g_clear_pointer (&work->replayed, fib_edit_unref);
    g_clear_pointer (&work->channels, fib_texture_unref);
    g_clear_pointer (&work->labels, fib_image_unref);
}

static void
measure (FibWork *work)
{
    clear_board (work);
    if (work->document->checkpoint)
        restore (work, work->document->checkpoint);
    else
        measure_objects (work);
}

static gboolean
same_edits (const FibDocument *a, const FibDocument *b)
{
    return a->edits == b->edits;
}

/* clang-format off */
static const FibStage stages[FIB_STAGE_COUNT] = {
    [FIB_STAGE_LEVEL] = { N_("Levelling"), same_image, level },
    [FIB_STAGE_ARTEFACTS] = { N_("Finding artefacts"), same_artefacts, mend_artefacts },
    [FIB_STAGE_FILTER] = { N_("Filtering"), same_filters, filter },
    [FIB_STAGE_THRESHOLD] = { N_("Thresholding"), same_threshold, threshold },
    [FIB_STAGE_SEGMENT] = { N_("Separating"), same_cleaning, segment },
    [FIB_STAGE_LABEL] = { N_("Labelling"), reads_nothing_more, label },
    [FIB_STAGE_MEASURE] = { N_("Measuring"), reads_nothing_more, measure },
    [FIB_STAGE_EDIT] = { N_("Applying edits"), same_edits, fib_work_replay },
    [FIB_STAGE_DRAW] = { N_("Finding skeletons"), reads_nothing_more, fib_work_draw },
};
/* clang-format on */

const FibStage *
fib_stage (FibStageId id)
{
    return &stages[id];
}

void
fib_work_clear (FibWork *work)
{
    g_clear_pointer (&work->field, fib_plane_unref);
    g_clear_pointer (&work->document, fib_document_unref);
    g_clear_pointer (&work->levelled, fib_image_unref);
    g_clear_pointer (&work->mended, fib_image_unref);
    g_clear_pointer (&work->bubbles, g_ptr_array_unref);
    g_clear_pointer (&work->segmentation, fib_segmentation_unref);
    g_clear_pointer (&work->measuring_grey, fib_plane_unref);
    g_clear_pointer (&work->filtered, fib_image_unref);
    g_clear_pointer (&work->mask, fib_image_unref);
    g_clear_pointer (&work->objects, fib_objects_free);
    clear_board (work);
    g_clear_pointer (&work->original, fib_image_unref);
}
