#include "app/reading.h"

#include "base/error.h"
#include "io/mask/mask-file.h"

#include <glib/gi18n.h>

typedef struct {
    GFile *file;
    FibPreset preset;
    FibSource *image; /* that a mask is for */
} Request;

static void
free_request (gpointer data)
{
    Request *request = data;

    g_clear_object (&request->file);
    g_clear_pointer (&request->image, fib_source_unref);
    g_free (request);
}

static void
read_mask (GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
    const Request *request = data;
    GError *error = NULL;
    g_autofree char *path = g_file_get_path (request->file), *name = g_file_get_parse_name (request->file);
    FibMask *mask =
        path ? fib_mask_file_read (path, request->image, request->preset, cancellable, &error) : NULL;

    if (!path)
        g_set_error (&error, FIB_ERROR, FIB_ERROR_FILE, _ ("%s: Only files on this computer can be opened"),
                     name);
    if (mask)
        g_task_return_pointer (task, mask, (GDestroyNotify) fib_mask_unref);
    else
        g_task_return_error (task, error);
}

void
fib_read_mask (GFile *file, const FibDocument *document, gpointer owner, GCancellable *cancellable,
               GAsyncReadyCallback done)
{
    g_autoptr (GTask) task = g_task_new (owner, cancellable, done, NULL);
    Request request = { g_object_ref (file), fib_recipe_int (&document->recipe, FIB_PARAM_PRESET),
                        fib_source_ref (document->source) };

    g_task_set_task_data (task, g_memdup2 (&request, sizeof request), free_request);
    g_task_run_in_thread (task, read_mask);
}

FibMask *
fib_read_mask_finish (GAsyncResult *answer, const FibSource **image, GError **error)
{
    *image = ((const Request *) g_task_get_task_data (G_TASK (answer)))->image;
    return g_task_propagate_pointer (G_TASK (answer), error);
}
