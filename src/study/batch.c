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

#define FIBRES_TABLE "fibres.csv"
#define SUMMARY_TABLE "summary.json"

typedef struct {
    const FibBatch *batch;
    FibEngine *engine;
    const GPtrArray *names, *stems; /* for each of the batch's paths */
    GPtrArray *results;
} Run;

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

static FibSource *
read_source (const Run *run, guint index, GError **error)
{
    const FibBatch *batch = run->batch;
    g_autoptr (FibSource) source =
        fib_image_file_read_page (batch->paths->pdata[index], MAX (batch->page, 1), NULL, error);

    if (!source)
        return NULL;
    g_free (source->name);
    source->name = g_strdup (run->names->pdata[index]);
    if (batch->info_bar_rows >= source->grey->height) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                     _("%s: --info-bar leaves none of its %d rows"), source->name, source->grey->height);
        return NULL;
    }
    if (batch->info_bar_rows >= 0)
        source->info_bar_rows = batch->info_bar_rows;
    if (batch->page == 0 && source->pages > 1)
        g_ptr_array_add (
            source->warnings,
            g_strdup_printf (_("Only the first of its %d pages is analysed; --page chooses another"),
                                source->pages));
    return g_steal_pointer (&source);
}

/* A mask with pages of its own has one for each of the image's. */
static FibMask *
read_mask (const char *path, const FibSource *image, GError **error)
{
    g_autoptr (FibSource) first = fib_image_file_read (path, NULL, error);

    if (!first)
        return NULL;
    if (first->pages == 1 || image->page == 1)
        return fib_mask_new (first, image, error);

    g_autoptr (FibSource) picture = fib_image_file_read_page (path, image->page, NULL, error);
    return picture ? fib_mask_new (picture, image, error) : NULL;
}

static FibDocument *
make_document (const FibBatch *batch, FibSource *source, GError **error)
{
    g_autoptr (FibMask) mask = batch->mask ? read_mask (batch->mask, source, error) : NULL;
    if (batch->mask && !mask)
        return NULL;

    g_autoptr (FibDocument) plain = fib_document_new (source, &batch->recipe);
    g_autoptr (FibDocument) masked = fib_document_with_mask (plain, mask);
    return batch->pixel_size_um > 0 ? fib_document_with_pixel_size (masked, batch->pixel_size_um)
                                    : g_steal_pointer (&masked);
}

static gboolean
is_calibrated (const FibBatch *batch, const FibSource *source)
{
    return batch->pixel_size_um > 0 || source->pixel_size_um > 0;
}

static gboolean
check_poolable (const Run *run, const FibSource *source, GError **error)
{
    const FibResult *first = run->results->len > 0 ? run->results->pdata[0] : NULL;

    if (!first || (first->pixel_size_um > 0) == is_calibrated (run->batch, source))
        return TRUE;
    g_set_error (
        error, FIB_ERROR, FIB_ERROR_FILE,
        _("%s: It has no pixel size, so it cannot be pooled with the calibrated images. Give all one size "
                   "with --pixel-size, or analyse it by itself"),
           source->name);
    return FALSE;
}

static FibResult *
analyse_source (const Run *run, FibSource *source, const char *stem, GError **error)
{
    g_autoptr (FibDocument) document =
        check_poolable (run, source, error) ? make_document (run->batch, source, error) : NULL;
    if (!document)
        return NULL;

    g_autoptr (FibResult) result = fib_engine_evaluate (run->engine, document, NULL, error);
    if (!result) {
        g_prefix_error (error, "%s: ", source->name);
        return NULL;
    }
    if (!write_label_images (run->engine, result, stem, error) ||
        (run->batch->overlays && !write_overlay (run->engine, document, stem, error)))
        return NULL;
    return g_steal_pointer (&result);
}

/* FALSE if the file is left for later, because it is uncalibrated and `may_wait`. */
static gboolean
take_file (const Run *run, guint index, gboolean may_wait)
{
    g_autoptr (GError) failure = NULL;
    g_autoptr (FibSource) source = read_source (run, index, &failure);

    if (source && may_wait && !is_calibrated (run->batch, source))
        return FALSE;

    FibResult *result = source ? analyse_source (run, source, run->stems->pdata[index], &failure) : NULL;
    run->batch->report (source, result, failure, run->batch->data);
    if (result)
        g_ptr_array_add (run->results, result);
    return TRUE;
}

/* Calibrated images go first, so that the order of the files does not decide which kind fails. */
static void
take_files (const Run *run)
{
    guint count = run->batch->paths->len;
    g_autofree gboolean *taken = g_new (gboolean, count);

    for (guint i = 0; i < count; i++)
        taken[i] = take_file (run, i, count > 1);
    for (guint i = 0; i < count; i++)
        if (!taken[i])
            take_file (run, i, FALSE);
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

    return write_bytes (batch->folder, FIBRES_TABLE, table, error) &&
           write_bytes (batch->folder, SUMMARY_TABLE, summary, error);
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

static gboolean
check_spared (const GPtrArray *inputs, const char *folder, const char *table, GError **error)
{
    g_autofree char *path = g_build_filename (folder, table, NULL);

    for (guint i = 0; i < inputs->len; i++) {
        if (fib_inputs_same_file (path, inputs->pdata[i])) {
            g_autofree char *shown = g_filename_display_name (inputs->pdata[i]);
            g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                         _("%s: Writing %s would overwrite this input; choose another folder"), shown,
                            table);
            return FALSE;
        }
    }
    return TRUE;
}

/* Every file that is read: the images and then the mask. The paths stay the batch's own. */
static GPtrArray *
list_inputs (const FibBatch *batch)
{
    GPtrArray *inputs = g_ptr_array_new ();

    g_ptr_array_extend (inputs, (GPtrArray *) batch->paths, NULL, NULL);
    if (batch->mask)
        g_ptr_array_add (inputs, (gpointer) batch->mask);
    return inputs;
}

GPtrArray *
fib_batch_run (const FibBatch *batch, GError **error)
{
    g_autoptr (GPtrArray) inputs = list_inputs (batch);
    if (!check_spared (inputs, batch->folder, FIBRES_TABLE, error) ||
        !check_spared (inputs, batch->folder, SUMMARY_TABLE, error))
        return NULL;

    g_autoptr (FibEngine) engine = fib_engine_new (error);
    if (!engine || !make_folder (batch->folder, error))
        return NULL;

    g_autoptr (GPtrArray) names = fib_inputs_names (batch->paths);
    g_autoptr (GPtrArray) stems = fib_inputs_output_stems (inputs, batch->folder);
    g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_result_unref);

    take_files (&(Run){ batch, engine, names, stems, results });
    if (results->len > 0 && !write_tables (batch, results, error))
        return NULL;
    return g_steal_pointer (&results);
}
