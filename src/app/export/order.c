#include "app/export/order.h"

#include "study/inputs.h"
#include "study/project-report.h"

#include <glib/gi18n.h>

FibExportOrder *
fib_export_order_new (void)
{
    FibExportOrder *order = g_new0 (FibExportOrder, 1);

    g_mutex_init (&order->lock);
    return order;
}

void
fib_export_order_free (FibExportOrder *order)
{
    g_clear_pointer (&order->project, fib_project_free);
    g_clear_pointer (&order->inputs, g_ptr_array_unref);
    g_free (order->folder);
    g_mutex_clear (&order->lock);
    g_free (order);
}

static void
note_progress (const char *stage, double fraction, gpointer data)
{
    FibExportOrder *order = data;

    g_mutex_lock (&order->lock);
    order->stage = stage;
    order->fraction = fraction;
    g_mutex_unlock (&order->lock);
}

const char *
fib_export_order_get_progress (FibExportOrder *order, double *fraction)
{
    g_mutex_lock (&order->lock);
    const char *stage = order->stage;
    *fraction = order->fraction;
    g_mutex_unlock (&order->lock);
    return stage;
}

static GPtrArray *
list_stems (const FibReport *report, const char *folder)
{
    g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

    for (guint s = 0; s < report->count; s++)
        for (guint i = 0; i < report->samples[s].results->len; i++)
            g_ptr_array_add (names, fib_export_safe_name (
                                        ((const FibResult *) report->samples[s].results->pdata[i])->image));
    return fib_inputs_output_stems (names, folder);
}

static GPtrArray *
list_outputs (const FibExportOrder *order, const GPtrArray *stems)
{
    static const struct {
        FibFormats format;
        const char *ending;
    } kinds[] = {
        { FIB_FORMAT_GEOJSON, FIB_GEOJSON_ENDING },
        { FIB_FORMAT_LABELS, FIB_LABELS_ENDING },
        { FIB_FORMAT_LABELS, FIB_LUMENS_ENDING },
    };
    GPtrArray *paths = fib_export_paths (order->formats, order->folder);

    for (guint i = 0; i < stems->len; i++)
        for (gsize k = 0; k < G_N_ELEMENTS (kinds); k++)
            if (order->formats & kinds[k].format)
                g_ptr_array_add (paths, g_strconcat (stems->pdata[i], kinds[k].ending, NULL));
    return paths;
}

static gboolean
check_new (const GPtrArray *outputs, GError **error)
{
    g_autofree char *first = NULL;
    guint others = 0;

    for (guint i = 0; i < outputs->len; i++) {
        if (!g_file_test (outputs->pdata[i], G_FILE_TEST_EXISTS))
            continue;
        if (first)
            others++;
        else
            first = g_filename_display_basename (outputs->pdata[i]);
    }
    if (others > 0)
        g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                     ngettext ("The folder already holds “%s” and %u more of these files.",
                               "The folder already holds “%s” and %u more of these files.", others),
                     first, others);
    else if (first)
        g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("The folder already holds “%s”."), first);
    return !first;
}

gboolean
fib_export_order_run (FibExportOrder *order, GCancellable *cancellable, GError **error)
{
    g_autoptr (FibProjectReport) made = fib_project_report_new (order->project, error);
    if (!made)
        return FALSE;

    g_autoptr (GPtrArray) stems = list_stems (&made->report, order->folder);
    g_autoptr (GPtrArray) outputs = list_outputs (order, stems);
    if (!fib_inputs_check_spared (order->inputs, outputs, error) ||
        (!order->replaces && !check_new (outputs, error)))
        return FALSE;

    made->report.query = order->query;
    made->report.precision = order->precision;
    made->report.dialect = order->dialect;
    made->report.no_gallery = order->no_gallery;
    made->report.cancellable = cancellable;
    made->progress = note_progress;
    made->progress_data = order;
    return fib_export (&made->report, order->formats, order->folder, stems, error);
}
