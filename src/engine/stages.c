#include "engine/stages.h"

#include "ops/filter/threshold.h"
#include "ops/morphology/distance.h"
#include "ops/morphology/skeleton.h"
#include "ops/section/compose.h"
#include "ops/section/soften.h"
#include "segment/artefacts/mend.h"
#include "segment/given.h"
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
    work->survey = fib_survey (file, document->region, &document->recipe);
    work->levelled = fib_grey_level (work->gpu, file, document->region, &work->survey, &document->recipe);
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
    work->mended =
        fib_mend_artefacts (work->gpu, work->levelled, &work->survey, &work->document->recipe, work->bubbles);

    g_autoptr (FibImage) soft = fib_grey_for_measuring (work->gpu, work->mended, &work->survey);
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
    return a->mask == b->mask && fib_recipe_group_equal (&a->recipe, &b->recipe, FIB_GROUP_CLEAN);
}

static void
segment (FibWork *work)
{
    const FibDocument *document = work->document;
    FibSection section = { work->gpu,       work->cancellable, &document->recipe,
                           &work->survey,   work->filtered,    work->measuring_grey,
                           work->threshold, work->mask,        work->bubbles };

    g_clear_pointer (&work->segmentation, fib_segmentation_unref);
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
    g_clear_pointer (&work->classes, fib_image_unref);
    work->classes = fib_image_upload (work->gpu, FIB_IMAGE_GREY, work->segmentation->classes);
    work->objects = fib_objects_new (work->gpu, work->classes);
}

static void
measure (FibWork *work)
{
    const FibDocument *document = work->document;
    gboolean by_hand = fib_recipe_int (&document->recipe, FIB_PARAM_THRESHOLD_METHOD) == FIB_THRESHOLD_MANUAL;
    FibScene scene = {
        .grey = work->measuring_grey,
        .labels = work->objects->labels,
        .contrast = work->survey.contrast,
        .noise = FIB_SOFTENED_NOISE * work->survey.noise,
        .placing = work->segmentation->exact ? FIB_FACES_AS_DRAWN
                   : by_hand                 ? FIB_FACES_AT_LEVEL
                                             : FIB_FACES_BY_OWN_LEVELS,
        .level = work->threshold,
    };

    g_clear_pointer (&work->fibres, g_ptr_array_unref);
    fib_scene_calibrate (&scene, work->objects->traces, work->objects->count, FIB_CALIBRATE_FULLY);
    work->fibres = fib_objects_measure (work->objects, &scene, work->segmentation->notes, work->cancellable);
    for (guint i = 0; work->fibres && i < work->fibres->len; i++) {
        FibFibre *fibre = work->fibres->pdata[i];
        fibre->id = i + 1;
        fib_fibre_move (fibre, document->region.x, document->region.y);
    }
}

static void
keep_original (FibWork *work)
{
    const FibPlane *file = work->document->source->grey;
    g_autoptr (FibPlane) plane =
        fib_stretch (file, fib_plane_rect (file), work->survey.low, work->survey.high);

    work->original = fib_image_upload (work->gpu, FIB_IMAGE_GREY, plane);
    if (fib_gpu_failed (work->gpu))
        g_clear_pointer (&work->original, fib_image_unref);
}

static void
draw (FibWork *work)
{
    if (!work->original)
        keep_original (work);

    g_autoptr (FibImage) skeleton = fib_thin (work->gpu, work->classes);
    g_autoptr (FibImage) distances = fib_distance_to_skeleton (work->gpu, work->classes, skeleton);
    g_clear_pointer (&work->channels, fib_texture_unref);
    work->channels =
        fib_compose (work->gpu, &(FibChannels){ work->filtered, work->classes, skeleton, distances,
                                                work->survey.dark_walls, FIB_DISTANCE_STEPS });
}

static const FibStage stages[FIB_STAGE_COUNT] = {
    [FIB_STAGE_LEVEL] = {
        N_("Levelling"), same_image, level },
        [FIB_STAGE_ARTEFACTS] = {
            N_("Finding artefacts"), same_artefacts, mend_artefacts },
            [FIB_STAGE_FILTER] = {
                N_("Filtering"), same_filters, filter },
                [FIB_STAGE_THRESHOLD] = {
                    N_("Thresholding"), same_threshold, threshold },
                    [FIB_STAGE_SEGMENT] = {
                        N_("Separating"), same_cleaning, segment },
                        [FIB_STAGE_LABEL] = {
                            N_("Labelling"), reads_nothing_more, label },
                            [FIB_STAGE_MEASURE] = { N_("Measuring"), reads_nothing_more, measure },
                                                    [FIB_STAGE_DRAW] = { N_("Finding skeletons"),
                                                                             reads_nothing_more, draw },
                                                    };

const FibStage *
fib_stage (FibStageId id)
{
    return &stages[id];
}

void
fib_work_clear (FibWork *work)
{
    g_clear_pointer (&work->document, fib_document_unref);
    g_clear_pointer (&work->levelled, fib_image_unref);
    g_clear_pointer (&work->mended, fib_image_unref);
    g_clear_pointer (&work->bubbles, g_ptr_array_unref);
    g_clear_pointer (&work->segmentation, fib_segmentation_unref);
    g_clear_pointer (&work->measuring_grey, fib_plane_unref);
    g_clear_pointer (&work->filtered, fib_image_unref);
    g_clear_pointer (&work->mask, fib_image_unref);
    g_clear_pointer (&work->classes, fib_image_unref);
    g_clear_pointer (&work->objects, fib_objects_free);
    g_clear_pointer (&work->fibres, g_ptr_array_unref);
    g_clear_pointer (&work->channels, fib_texture_unref);
    g_clear_pointer (&work->original, fib_image_unref);
}
