#include "engine/engine.h"

#include "engine/stages.h"

#include <glib/gi18n.h>

G_STATIC_ASSERT (FIB_LEVEL_BINS == FIB_HISTOGRAM_BINS);

struct FibEngine {
    FibWork work;
    int finished; /* how many stages hold for work.document */
    FibProgressFunc progress;
    gpointer progress_data;
};

FibEngine *
fib_engine_new (GError **error)
{
    FibGpu *gpu = fib_gpu_new (error);
    if (!gpu)
        return NULL;

    FibEngine *engine = g_new0 (FibEngine, 1);
    engine->work.gpu = gpu;
    return engine;
}

void
fib_engine_free (FibEngine *engine)
{
    fib_work_clear (&engine->work);
    fib_gpu_free (engine->work.gpu);
    g_free (engine);
}

FibGpu *
fib_engine_gpu (FibEngine *engine)
{
    return engine->work.gpu;
}

void
fib_engine_set_progress (FibEngine *engine, FibProgressFunc progress, gpointer data)
{
    engine->progress = progress;
    engine->progress_data = data;
}

/* Keeps the stages that the change of document does not reach. */
static void
adopt (FibEngine *engine, FibDocument *document)
{
    g_autoptr (FibDocument) before = engine->work.document;
    int kept = 0;

    while (kept < engine->finished && fib_stage (kept)->same (before, document))
        kept++;
    engine->finished = kept;
    engine->work.document = fib_document_ref (document);
}

static gboolean
run_through (FibEngine *engine, FibStageId last, FibDocument *document, GCancellable *cancellable,
             GError **error)
{
    FibWork *work = &engine->work;
    gboolean done = TRUE;

    adopt (engine, document);
    work->cancellable = cancellable;
    fib_gpu_set_cancellable (work->gpu, cancellable);
    while (done && engine->finished <= (int) last) {
        const FibStage *stage = fib_stage (engine->finished);
        if (engine->progress)
            engine->progress (_(stage->label), engine->finished / (last + 1.0), engine->progress_data);
        stage->run (work);
        done =
            fib_gpu_finish (work->gpu, error) && !g_cancellable_set_error_if_cancelled (cancellable, error);
        engine->finished += done;
    }
    fib_gpu_set_cancellable (work->gpu, NULL);
    work->cancellable = NULL;
    return done;
}

static FibLevels
levels_in_file (const FibWork *work)
{
    const FibSurvey *survey = &work->survey;
    const FibRecipe *recipe = &work->document->recipe;
    FibLevels levels = { .low = survey->low, .high = survey->high, .dark_walls = survey->dark_walls };

    for (int bin = 0; bin < FIB_LEVEL_BINS; bin++)
        levels.counts[bin] = work->histogram[survey->dark_walls ? FIB_LEVEL_BINS - 1 - bin : bin];
    levels.threshold = fib_recipe_applies (recipe, FIB_PARAM_THRESHOLD_LEVEL)
                           ? recipe->value[FIB_PARAM_THRESHOLD_LEVEL]
                           : fib_survey_to_file (survey, work->threshold);
    return levels;
}

static FibResult *
gather (const FibWork *work)
{
    FibResult *result = fib_result_new (work->document);

    result->levels = levels_in_file (work);
    for (guint i = 0; i < work->fibres->len; i++)
        g_ptr_array_add (result->fibres, fib_fibre_ref (work->fibres->pdata[i]));
    return result;
}

FibResult *
fib_engine_evaluate (FibEngine *engine, FibDocument *document, GCancellable *cancellable, GError **error)
{
    if (!run_through (engine, FIB_STAGE_MEASURE, document, cancellable, error))
        return NULL;
    return gather (&engine->work);
}

FibPicture *
fib_engine_picture (FibEngine *engine, FibDocument *document, GCancellable *cancellable, GError **error)
{
    const FibWork *work = &engine->work;

    if (!run_through (engine, FIB_STAGE_DRAW, document, cancellable, error))
        return NULL;

    g_autoptr (FibResult) result = gather (work);
    return fib_picture_new (result, work->original, work->channels, work->objects->labelling->labels);
}

FibPlane *
fib_engine_wall_ids (FibEngine *engine)
{
    const FibWork *work = &engine->work;
    const FibPlane *file = work->document->source->grey;
    FibRect region = work->document->region;

    g_assert (engine->finished > FIB_STAGE_MEASURE);
    FibPlane *ids = fib_plane_new (FIB_PIXEL_U32, file->width, file->height);
    for (int y = 0; y < region.height; y++) {
        const guint32 *labels = fib_plane_row (work->objects->labels, y);
        guint32 *row = (guint32 *) fib_plane_row (ids, region.y + y) + region.x;
        for (int x = 0; x < region.width; x++)
            if (labels[x])
                row[x] = ((const FibFibre *) work->fibres->pdata[labels[x] - 1])->id;
    }
    return ids;
}
