#include "study/batch.h"

#include "base/atomic-file.h"
#include "base/error.h"
#include "engine/engine.h"
#include "io/image-file.h"
#include "io/mask/mask-file.h"
#include "io/project/project-file.h"
#include "study/inputs.h"
#include "study/label-images.h"
#include "study/project-guard.h"
#include "study/project.h"

#include <glib/gi18n.h>

/* The batch's files come first, and then its stored images. */
typedef struct {
    FibStoredImage *stored; /* NULL for a file */
    const FibSampleInfo *sample;
    gboolean taken;
    FibResult *result;      /* NULL unless it succeeded */
    FibStoredImage *packed; /* the same, and only for a project */
} Item;

typedef struct {
    const FibBatch *batch;
    FibEngine *engine;
    GArray *items;
    const GPtrArray *names; /* for each of the batch's paths */
    const GPtrArray *stems; /* for each item */
    FibOutFolder *folder;
    const FibResult *first; /* to succeed */
    guint taken;
    FibDocument *ahead; /* the first item, from when it is read until it is taken */
    GError *ahead_failure;
} Run;

static gboolean
write_overlay (const Run *run, FibDocument *document, const char *stem, GError **error)
{
    g_autofree char *path = g_strconcat (stem, FIB_OVERLAY_ENDING, NULL);

    if (!run->batch->overlays) {
        /* One from an earlier run would show other fibres than the tables. */
        fib_out_folder_withdraw (run->folder, path);
        return TRUE;
    }
    return fib_out_folder_vacate (run->folder, path, error) &&
           fib_engine_write_overlay (run->engine, document, path, error) &&
           fib_out_folder_note (run->folder, path, error);
}

static FibSource *
read_source (const Run *run, guint index, GError **error)
{
    const FibBatch *batch = run->batch;
    g_autoptr (FibSource) source = fib_image_file_read_chosen (
        batch->paths->pdata[index], (FibImageChoice){ MAX (batch->page, 1), batch->channel }, NULL, error);

    if (!source)
        return NULL;
    g_free (source->name);
    source->name = g_strdup (run->names->pdata[index]);
    if (batch->info_bar_rows >= source->grey->height) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _ ("%s: --info-bar leaves none of its %d rows"),
                     source->name, source->grey->height);
        return NULL;
    }
    if (batch->info_bar_rows >= 0)
        source->info_bar_rows = batch->info_bar_rows;
    if (batch->page == 0 && source->pages > 1)
        g_ptr_array_add (
            source->warnings,
            g_strdup_printf (_ ("Only the first of its %d pages is analysed; --page chooses another"),
                             source->pages));
    if (batch->paths->len > 1 && fib_looks_like_mask (source->grey))
        g_ptr_array_add (source->warnings,
                         g_strdup (_ ("It looks like a mask, and is analysed as one more image. If it "
                                      "belongs to another, its fibres count twice")));
    return g_steal_pointer (&source);
}

/* Its remarks join the warnings of the image, which nobody shares yet. */
static FibMask *
read_mask (const FibBatch *batch, FibSource *image, GError **error)
{
    FibMask *mask = fib_mask_file_read (batch->mask, image, fib_recipe_int (&batch->recipe, FIB_PARAM_PRESET),
                                        NULL, error);

    for (guint i = 0; mask && i < mask->remarks->len; i++)
        g_ptr_array_add (image->warnings, g_strdup (mask->remarks->pdata[i]));
    return mask;
}

static FibDocument *
read_document (const Run *run, guint index, GError **error)
{
    const FibBatch *batch = run->batch;
    g_autoptr (FibSource) source = read_source (run, index, error);
    g_autoptr (FibMask) mask = source && batch->mask ? read_mask (batch, source, error) : NULL;
    if (!source || (batch->mask && !mask))
        return NULL;

    g_autoptr (FibDocument) plain = fib_document_new (source, &batch->recipe);
    return fib_document_with_mask (plain, mask);
}

static FibDocument *
apply_options (const FibBatch *batch, const FibDocument *document)
{
    FibRecipe recipe = document->recipe;

    for (FibParam param = 0; param < FIB_PARAM_COUNT; param++)
        if (batch->given[param])
            recipe.value[param] = batch->recipe.value[param];

    g_autoptr (FibDocument) modelled =
        fib_document_with_model (document, batch->model ? batch->model : document->model);
    g_autoptr (FibDocument) changed = fib_document_with_recipe (modelled, &recipe);
    return batch->pixel_size_um > 0 ? fib_document_with_pixel_size (changed, batch->pixel_size_um)
                                    : g_steal_pointer (&changed);
}

static gboolean
check_poolable (const Run *run, const FibDocument *document, GError **error)
{
    if (!run->first || (run->first->pixel_size_um > 0) == (document->pixel_size_um > 0))
        return TRUE;
    g_set_error (
        error, FIB_ERROR, FIB_ERROR_FILE,
        _ ("%s: It has no pixel size, so it cannot be pooled with the calibrated images. Give all one size "
           "with --pixel-size, or analyse it by itself"),
        document->source->name);
    return FALSE;
}

static FibResult *
analyse (const Run *run, FibDocument *document, const char *stem, GError **error)
{
    if (!check_poolable (run, document, error))
        return NULL;

    g_autoptr (FibResult) result = fib_engine_evaluate (run->engine, document, NULL, error);
    if (!result) {
        g_prefix_error (error, "%s: ", document->source->name);
        return NULL;
    }
    g_autoptr (FibPlane) walls = fib_engine_wall_ids (run->engine);
    if (!fib_label_images_write (document->source, result, walls, run->folder, stem, error) ||
        !write_overlay (run, document, stem, error))
        return NULL;
    return fib_formats_need_outlines (run->batch->formats) ? g_steal_pointer (&result)
                                                           : fib_result_without_outlines (result);
}

static FibDocument *
read_item (const Run *run, guint index, GError **error)
{
    const Item *item = &g_array_index (run->items, Item, index);
    return item->stored ? fib_stored_image_unpack (item->stored, (FibImageForms){ 0 }, error)
                        : read_document (run, index, error);
}

static gpointer
read_ahead (gpointer data)
{
    Run *run = data;

    run->ahead = run->items->len > 0 ? read_item (run, 0, &run->ahead_failure) : NULL;
    return NULL;
}

/* Loading the graphics driver takes as long as reading an image, so the two are done at once. */
static FibEngine *
start_engine (Run *run, GError **error)
{
    GThread *reader = g_thread_new ("reader", read_ahead, run);
    FibEngine *engine = fib_engine_new (error);

    g_thread_join (reader);
    return engine;
}

static void
run_clear (Run *run)
{
    g_clear_pointer (&run->ahead, fib_document_unref);
    g_clear_error (&run->ahead_failure);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

static void
show_progress (const char *stage, double fraction, gpointer data)
{
    const Run *run = data;
    g_autofree char *label =
        g_strdup_printf (_ ("Image %u of %u: %s"), run->taken + 1, run->items->len, stage);

    run->batch->wanted.progress (label, (run->taken + fraction) / run->items->len, NULL);
}

/* Leaves it for later if it is uncalibrated and `may_wait`. */
static void
take_item (Run *run, guint index, gboolean may_wait)
{
    Item *item = &g_array_index (run->items, Item, index);
    g_autoptr (GError) failure = g_steal_pointer (&run->ahead_failure);
    g_autoptr (FibDocument) read =
        run->ahead || failure ? g_steal_pointer (&run->ahead) : read_item (run, index, &failure);
    g_autoptr (FibDocument) document = read ? apply_options (run->batch, read) : NULL;

    if (document && may_wait && document->pixel_size_um <= 0)
        return;
    item->taken = TRUE;
    item->result = document ? analyse (run, document, run->stems->pdata[index], &failure) : NULL;
    if (item->result && run->batch->project)
        item->packed = fib_project_analyse (run->engine, document, (FibImageForms){ read, item->stored },
                                            NULL, &failure);
    if (failure) {
        g_clear_pointer (&item->result, fib_result_unref);
        g_ptr_array_add (run->batch->failures, g_strdup (failure->message));
    }
    /* A project that is saved over itself must not lose an image that failed. */
    if (!item->packed && item->stored)
        item->packed = fib_stored_image_ref (item->stored);
    run->taken++;
    run->first = run->first ? run->first : item->result;
    run->batch->report (document ? document->source : NULL, item->result);
}

/* Calibrated images go first, so that the order of the files does not decide which kind fails. */
static void
take_items (Run *run)
{
    for (guint i = 0; i < run->items->len; i++)
        take_item (run, i, run->items->len > 1);
    for (guint i = 0; i < run->items->len; i++)
        if (!g_array_index (run->items, Item, i).taken)
            take_item (run, i, FALSE);
}

static void
clear_sample_results (gpointer sample)
{
    g_ptr_array_unref (((FibSampleResults *) sample)->results);
}

static FibDocument *
load_again (const FibResult *result, gpointer data, GError **error)
{
    const Run *run = data;
    guint index = 0;

    while (g_array_index (run->items, Item, index).result != result)
        index++;
    g_autoptr (FibDocument) read = read_item (run, index, error);
    return read ? apply_options (run->batch, read) : NULL;
}

static gboolean
write_reports (const Run *run, GError **error)
{
    g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (FibSampleResults));
    g_autoptr (GPtrArray) stems = g_ptr_array_new ();
    FibSampleResults sample = { 0 };
    FibReport report = run->batch->wanted;

    g_array_set_clear_func (samples, clear_sample_results);
    for (guint i = 0; i < run->items->len; i++) {
        const Item *item = &g_array_index (run->items, Item, i);
        if (!item->result)
            continue;
        if (item->sample != sample.info) {
            sample = (FibSampleResults){ item->sample, g_ptr_array_new () };
            g_array_append_val (samples, sample);
        }
        g_ptr_array_add (sample.results, item->result);
        g_ptr_array_add (stems, run->stems->pdata[i]);
    }
    report.samples = (const FibSampleResults *) (void *) samples->data;
    report.count = samples->len;
    report.failures = run->batch->failures;
    report.load = load_again;
    report.data = (gpointer) run;

    /* The label images were written with each image. The others may have changed during a long batch. */
    FibFormats formats = run->batch->formats & ~FIB_FORMAT_LABELS;
    g_autoptr (GPtrArray) paths = fib_export_paths (formats, run->batch->folder, stems);
    if (!fib_out_folder_check (run->folder, paths, error) ||
        !fib_export (&report, formats, run->folder, stems, error))
        return FALSE;
    run->batch->conclude (&report, run->folder);
    return TRUE;
}

static gboolean
write_project (const Run *run, GError **error)
{
    const FibBatch *batch = run->batch;
    g_autoptr (FibProject) project = fib_project_new ();
    const FibSampleInfo *info = NULL;
    FibProjectSample *sample = NULL;

    for (guint i = 0; i < run->items->len; i++) {
        const Item *item = &g_array_index (run->items, Item, i);
        if (!item->packed)
            continue;
        if (!sample || item->sample != info) {
            info = item->sample;
            sample = fib_project_add_sample (project, "");
            for (FibSampleField field = 0; field < FIB_SAMPLE_FIELD_COUNT; field++)
                fib_sample_info_set (&sample->info, field, info->text[field]);
        }
        g_ptr_array_add (sample->images, fib_stored_image_ref (item->packed));
    }
    return fib_project_guard_check_with (batch->project, batch->stored, project, batch->failures->len == 0,
                                         error) &&
           fib_project_file_write (batch->project, project, NULL, error);
}

static GPtrArray *
list_outputs (const Run *run)
{
    const FibBatch *batch = run->batch;
    g_autoptr (GPtrArray) stems = g_ptr_array_new ();

    /* The mask has a stem too, but no files. */
    for (guint i = 0; i < run->items->len; i++)
        g_ptr_array_add (stems, run->stems->pdata[i]);

    GPtrArray *outputs = fib_export_paths (batch->formats | FIB_FORMAT_LABELS, batch->folder, stems);
    for (guint i = 0; batch->overlays && i < stems->len; i++)
        g_ptr_array_add (outputs, g_strconcat (stems->pdata[i], FIB_OVERLAY_ENDING, NULL));
    return outputs;
}

static gboolean
check_project (const FibBatch *batch, const GPtrArray *outputs, GError **error)
{
    g_autofree char *list = g_build_filename (batch->folder, FIB_CHECKSUMS_NAME, NULL);
    gboolean clashes = fib_inputs_same_file (batch->project, list);

    for (guint i = 0; i < outputs->len; i++)
        clashes |= fib_inputs_same_file (batch->project, outputs->pdata[i]);
    if (clashes)
        g_set_error (error, FIB_ERROR, FIB_ERROR_USAGE, _ ("%s would overwrite another of the files named"),
                     "--project");
    return !clashes && fib_project_guard_check (batch->project, batch->stored, error);
}

static gboolean
check_outputs (const Run *run, GError **error)
{
    const FibBatch *batch = run->batch;
    g_autoptr (GPtrArray) inputs = g_ptr_array_new ();
    g_autoptr (GPtrArray) tables = fib_export_paths (batch->formats, batch->folder, NULL);
    g_autoptr (GPtrArray) outputs = list_outputs (run);

    g_ptr_array_extend (inputs, (GPtrArray *) batch->paths, NULL, NULL);
    g_ptr_array_add (inputs, (gpointer) batch->mask);
    return fib_inputs_check_spared (inputs, tables, error) &&
           (!batch->project || check_project (batch, outputs, error)) &&
           fib_out_folder_check (run->folder, outputs, error);
}

/* Before the work, which may take an hour. */
static gboolean
check_writable (const char *path, GError **error)
{
    g_autoptr (FibAtomicFile) trial = path ? fib_atomic_file_new (path, error) : NULL;
    return trial || !path;
}

static void
clear_item (gpointer data)
{
    Item *item = data;

    g_clear_pointer (&item->result, fib_result_unref);
    g_clear_pointer (&item->packed, fib_stored_image_unref);
}

static gboolean
have_same_name (const FibProjectSample *a, const FibProjectSample *b)
{
    return g_str_equal (a->info.text[FIB_SAMPLE_NAME], b->info.text[FIB_SAMPLE_NAME]);
}

/* Stored samples of the same name are pooled under the first of them. */
static GArray *
list_items (const FibBatch *batch, const FibSampleInfo *own_sample)
{
    GArray *items = g_array_new (FALSE, FALSE, sizeof (Item));
    const GPtrArray *samples = batch->stored->samples;
    g_autofree gboolean *listed = g_new0 (gboolean, samples->len + 1);

    g_array_set_clear_func (items, clear_item);
    for (guint i = 0; i < batch->paths->len; i++)
        g_array_append_vals (items, &(Item){ NULL, own_sample }, 1);
    for (guint first = 0; first < samples->len; first++) {
        const FibProjectSample *head = samples->pdata[first];
        for (guint s = first; s < samples->len; s++) {
            const FibProjectSample *sample = samples->pdata[s];
            if (listed[s] || !have_same_name (head, sample))
                continue;
            listed[s] = TRUE;
            for (guint i = 0; i < sample->images->len; i++)
                g_array_append_vals (
                    items, &(Item){ sample->images->pdata[i], batch->one_sample ? own_sample : &head->info },
                    1);
        }
    }
    return items;
}

/* One for each item, which spare every file that is read. */
static GPtrArray *
list_stems (const Run *run)
{
    g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

    for (guint i = 0; i < run->items->len; i++) {
        const FibStoredImage *stored = g_array_index (run->items, Item, i).stored;
        g_ptr_array_add (paths, stored ? fib_export_safe_name (stored->source->about.name)
                                       : g_strdup (run->batch->paths->pdata[i]));
    }
    if (run->batch->mask)
        g_ptr_array_add (paths, g_strdup (run->batch->mask));
    return fib_inputs_output_stems (paths, run->batch->folder);
}

static GPtrArray *
list_results (const GArray *items)
{
    GPtrArray *results = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_result_unref);

    for (guint i = 0; i < items->len; i++)
        if (g_array_index (items, Item, i).result)
            g_ptr_array_add (results, fib_result_ref (g_array_index (items, Item, i).result));
    return results;
}

/* A project that cannot be saved does not cost the tables. */
static gboolean
write_results (const Run *run, GError **error)
{
    g_autoptr (GError) unsaved = NULL;

    if (run->batch->project)
        write_project (run, &unsaved);
    if (!write_reports (run, error)) {
        if (unsaved)
            g_prefix_error (error, "%s\n", unsaved->message);
        return FALSE;
    }
    if (!unsaved)
        return TRUE;
    g_propagate_error (error, g_steal_pointer (&unsaved));
    return FALSE;
}

GPtrArray *
fib_batch_run (const FibBatch *batch, GError **error)
{
    g_auto (FibSampleInfo) own_sample = fib_sample_info_new (batch->sample);
    g_autoptr (GArray) items = list_items (batch, &own_sample);
    g_autoptr (GPtrArray) names = fib_inputs_names (batch->paths);
    g_auto (Run) run = { batch, NULL, items, names };
    g_autoptr (GPtrArray) stems = list_stems (&run);
    g_autoptr (FibOutFolder) folder = fib_out_folder_new (batch->folder, error);

    run.stems = stems;
    run.folder = folder;
    if (!folder || !check_outputs (&run, error))
        return NULL;

    g_autoptr (FibEngine) engine = start_engine (&run, error);
    if (!engine || !fib_out_folder_make (folder, error) || !check_writable (batch->project, error))
        return NULL;

    run.engine = engine;
    fib_engine_set_tile_side (engine, batch->tile_side);
    fib_engine_set_progress (engine, show_progress, &run);
    take_items (&run);

    g_autoptr (GPtrArray) results = list_results (items);
    return results->len == 0 || write_results (&run, error) ? g_steal_pointer (&results) : NULL;
}
