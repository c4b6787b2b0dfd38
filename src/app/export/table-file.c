#include "app/export/table-file.h"

#include "app/desktop/settings.h"
#include "base/atomic-file.h"
#include "report/csv.h"

typedef struct {
    GFile *file;
    FibDocument *document;
    FibDialect dialect;
    FibResult *result;
} Export;

static void
free_export (gpointer data)
{
    Export *export = data;

    g_object_unref (export->file);
    fib_document_unref (export->document);
    g_clear_pointer (&export->result, fib_result_unref);
    g_free (export);
}

static gboolean
write_table (const Export *export, GError **error)
{
    g_autoptr (GBytes) table = fib_csv_fibres (export->result, export->dialect);
    return fib_atomic_write (g_file_peek_path (export->file), g_bytes_get_data (table, NULL),
                             g_bytes_get_size (table), error);
}

static void
write_in_thread (GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
    const Export *export = data;
    GError *error = NULL;

    if (write_table (export, &error))
        g_task_return_pointer (task, g_object_ref (export->file), g_object_unref);
    else
        g_task_return_error (task, error);
}

static void
on_evaluated (GObject *session, GAsyncResult *answer, gpointer data)
{
    g_autoptr (GTask) task = data;
    Export *export = g_task_get_task_data (task);
    GError *error = NULL;

    export->result = fib_worker_evaluate_finish (answer, &error);
    if (export->result)
        g_task_run_in_thread (task, write_in_thread);
    else
        g_task_return_error (task, error);
}

void
fib_export_table (FibSession *session, GFile *file, gpointer owner, GAsyncReadyCallback done)
{
    GTask *task = g_task_new (owner, NULL, done, NULL);
    Export export = { g_object_ref (file), fib_document_ref (fib_session_get_document (session)),
                      fib_settings_get_dialect () };

    g_task_set_task_data (task, g_memdup2 (&export, sizeof export), free_export);
    fib_worker_evaluate (fib_session_get_worker (session), export.document, session, on_evaluated, task);
}

GFile *
fib_export_finish (GAsyncResult *answer, GError **error)
{
    return g_task_propagate_pointer (G_TASK (answer), error);
}
