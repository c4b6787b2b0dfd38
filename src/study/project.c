#include "study/project.h"

static FibProjectSample *
locate (const FibProject *project, const FibStoredSource *source, guint *index)
{
    for (guint s = 0; s < project->samples->len; s++) {
        FibProjectSample *sample = project->samples->pdata[s];
        for (*index = 0; *index < sample->images->len; (*index)++)
            if (((const FibStoredImage *) sample->images->pdata[*index])->source == source)
                return sample;
    }
    return NULL;
}

FibStoredImage *
fib_project_find (const FibProject *project, const FibStoredSource *source)
{
    guint index = 0;
    const FibProjectSample *sample = locate (project, source, &index);

    return sample ? sample->images->pdata[index] : NULL;
}

FibProjectSample *
fib_project_sample_of (const FibProject *project, const FibStoredSource *source)
{
    guint index = 0;
    return locate (project, source, &index);
}

FibProjectSample *
fib_project_sample_called (const FibProject *project, const char *name)
{
    for (guint s = 0; s < project->samples->len; s++) {
        FibProjectSample *sample = project->samples->pdata[s];
        if (g_str_equal (sample->info.text[FIB_SAMPLE_NAME], name))
            return sample;
    }
    return NULL;
}

void
fib_project_replace (FibProject *project, const FibStoredSource *source, FibStoredImage *image)
{
    guint index = 0;
    FibProjectSample *sample = locate (project, source, &index);

    if (sample) {
        FibStoredImage *old = sample->images->pdata[index];
        sample->images->pdata[index] = fib_stored_image_ref (image);
        fib_stored_image_unref (old);
    }
}

void
fib_project_remove (FibProject *project, const FibStoredSource *source)
{
    guint index = 0;
    FibProjectSample *sample = locate (project, source, &index);

    if (sample && sample->images->len == 1)
        g_ptr_array_remove (project->samples, sample);
    else if (sample)
        g_ptr_array_remove_index (sample->images, index);
}

FibStoredImage *
fib_project_analyse (FibEngine *engine, FibDocument *document, FibImageForms like, GCancellable *cancellable,
                     GError **error)
{
    if (fib_document_is_settled (document))
        return fib_stored_image_pack (document, like);

    g_autoptr (FibResult) result = fib_engine_evaluate (engine, document, cancellable, error);
    if (!result)
        return NULL;

    g_autoptr (FibCheckpoint) checkpoint = fib_engine_checkpoint (engine);
    g_autoptr (FibDocument) settled = fib_document_with_checkpoint (document, checkpoint);
    return fib_stored_image_pack (settled, like);
}
