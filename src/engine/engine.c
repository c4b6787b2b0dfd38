#include "engine/engine.h"

#include "engine/stages.h"

#include <glib/gi18n.h>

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
            engine->progress (_ (stage->label), engine->finished / (last + 1.0), engine->progress_data);
        stage->run (work);
        done =
            fib_gpu_finish (work->gpu, error) && !g_cancellable_set_error_if_cancelled (cancellable, error);
        engine->finished += done;
    }
    fib_gpu_set_cancellable (work->gpu, NULL);
    work->cancellable = NULL;
    return done;
}

static FibResult *
gather (const FibWork *work)
{
    FibResult *result = fib_result_new (work->document);
    const FibBoard *board = work->board;

    result->levels = work->levels;
    for (guint id = 1; id < board->fibres->len; id++)
        if (board->fibres->pdata[id])
            g_ptr_array_add (result->fibres, fib_fibre_ref (board->fibres->pdata[id]));
    g_ptr_array_extend_and_steal (result->ignored, fib_paths_copy (board->ignored));
    return result;
}

FibResult *
fib_engine_evaluate (FibEngine *engine, FibDocument *document, GCancellable *cancellable, GError **error)
{
    if (!run_through (engine, FIB_STAGE_EDIT, document, cancellable, error))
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
    return fib_picture_new (result, work->original, work->channels, work->labels);
}

FibPlane *
fib_engine_wall_ids (FibEngine *engine)
{
    g_assert (engine->finished > FIB_STAGE_EDIT);
    return fib_plane_ref (engine->work.board->ids);
}

FibCheckpoint *
fib_engine_checkpoint (FibEngine *engine)
{
    const FibBoard *board = engine->work.board;
    FibCheckpoint *checkpoint = fib_checkpoint_new ();

    g_assert (engine->finished > FIB_STAGE_EDIT);
    checkpoint->result = gather (&engine->work);
    checkpoint->ids = fib_plane_crop (board->ids, fib_plane_rect (board->ids));
    checkpoint->pinned = fib_plane_crop (board->pinned, fib_plane_rect (board->pinned));
    checkpoint->next_id = board->fibres->len;
    checkpoint->edit_count = checkpoint->result->edit_count;
    checkpoint->optics = (FibOptics){ board->scene.wall_px, board->scene.edge.blur_px, board->scene.edge.glow,
                                      board->scene.edge.glow_px, board->scene.placing == FIB_FACES_AS_DRAWN };
    return checkpoint;
}
