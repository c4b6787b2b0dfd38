#include "study/batch.h"

#include "base/atomic-file.h"
#include "base/error.h"
#include "engine/engine.h"
#include "io/image-file.h"
#include "io/tiff-writer.h"
#include "report/csv.h"
#include "report/lumen-ids.h"
#include "report/summary.h"
#include "study/inputs.h"
#include "view/overlay.h"

#include <errno.h>
#include <glib/gi18n.h>

static gboolean
write_label_images (FibEngine *engine, const FibResult *result, const char *stem, GError **error)
{
    g_autoptr (FibPlane) walls = fib_engine_wall_ids (engine);
    g_autoptr (FibPlane) lumens = fib_lumen_ids (result, walls);
    g_autofree char *walls_path = g_strconcat (stem, FIB_LABELS_ENDING, NULL);
    g_autofree char *lumens_path = g_strconcat (stem, FIB_LUMENS_ENDING, NULL);

    return fib_tiff_write (walls_path, walls, error) && fib_tiff_write (lumens_path, lumens, error);
}

static gboolean
write_overlay (FibEngine *engine, FibDocument *document, const char *stem, GError **error)
{
    g_autoptr (FibPicture) picture = fib_engine_picture (engine, document, NULL, error);
    g_autofree char *path = g_strconcat (stem, FIB_OVERLAY_ENDING, NULL);

    return picture && fib_overlay_write_png (fib_engine_gpu (engine), picture, path, error);
}

static FibResult *
analyse_file (const FibBatch *batch, FibEngine *engine, const char *path, const char *stem, GError **error)
{
    g_autoptr (FibSource) source = fib_image_file_read (path, NULL, error);
    if (!source)
        return NULL;

    g_autoptr (FibDocument) plain = fib_document_new (source, &batch->recipe);
    g_autoptr (FibDocument) document = fib_document_with_pixel_size (
        plain, batch->pixel_size_um > 0 ? batch->pixel_size_um : plain->pixel_size_um);
    g_autoptr (FibResult) result = fib_engine_evaluate (engine, document, NULL, error);
    if (!result) {
        g_prefix_error (error, "%s: ", source->name);
        return NULL;
    }
    if (!write_label_images (engine, result, stem, error) ||
        (batch->overlays && !write_overlay (engine, document, stem, error)))
        return NULL;
    return g_steal_pointer (&result);
}

static gboolean
write_bytes (const char *folder, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *path = g_build_filename (folder, name, NULL);
    return fib_atomic_write (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
}

static gboolean
write_tables (const FibBatch *batch, const GPtrArray *results, GError **error)
{
    FibResult *const *all = (FibResult *const *) results->pdata;
    g_autoptr (GBytes) table = fib_csv_fibres (all, results->len);
    g_autoptr (GBytes) summary = fib_summary_json (batch->sample, all, results->len);

    return write_bytes (batch->folder, "fibres.csv", table, error) &&
           write_bytes (batch->folder, "summary.json", summary, error);
}

static gboolean
make_folder (const char *folder, GError **error)
{
    if (g_mkdir_with_parents (folder, 0777) == 0)
        return TRUE;

    const char *cause = g_strerror (errno);
    g_autofree char *shown = g_filename_display_name (folder);
    g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _("%s: The folder cannot be made: %s"), shown, cause);
    return FALSE;
}

GPtrArray *
fib_batch_run (const FibBatch *batch, GError **error)
{
    g_autoptr (FibEngine) engine = fib_engine_new (error);
    if (!engine || !make_folder (batch->folder, error))
        return NULL;

    g_autoptr (GPtrArray) stems = fib_inputs_output_stems (batch->paths, batch->folder);
    g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_result_unref);
    for (guint i = 0; i < batch->paths->len; i++) {
        g_autoptr (GError) failure = NULL;
        FibResult *result = analyse_file (batch, engine, batch->paths->pdata[i], stems->pdata[i], &failure);

        batch->report (result, failure, batch->data);
        if (result)
            g_ptr_array_add (results, result);
    }
    if (results->len > 0 && !write_tables (batch, results, error))
        return NULL;
    return g_steal_pointer (&results);
}
