#include "study/project-guard.h"

#include "base/error.h"
#include "base/replace.h"
#include "io/project/project-file.h"

#include <glib/gi18n.h>

G_GNUC_PRINTF (3, 4)
static gboolean
refuse (const char *path, GError **error, const char *format, ...)
{
    g_autofree char *shown = g_filename_display_name (path);
    va_list arguments;

    va_start (arguments, format);
    g_propagate_prefixed_error (error, g_error_new_valist (FIB_ERROR, FIB_ERROR_FILE, format, arguments),
                                "%s: ", shown);
    va_end (arguments);
    return FALSE;
}

static gboolean
image_holds_handwork (const FibStoredImage *image)
{
    const FibStoredSource *source = image->source;
    FibRect whole = { 0, 0, source->width, source->height - source->about.info_bar_rows };

    return image->edits || image->scale_origin == FIB_SCALE_FROM_BAR ||
           !fib_rect_equal (image->region, whole);
}

static gboolean
is_same_picture (gconstpointer first, gconstpointer second)
{
    const FibSource *a = &((const FibStoredImage *) first)->source->about,
                    *b = &((const FibStoredImage *) second)->source->about;

    return a->page == b->page && g_strcmp0 (a->sha256, b->sha256) == 0 &&
           (a->sha256 || g_str_equal (a->name, b->name));
}

static gboolean
has_same_handwork (gconstpointer first, gconstpointer second)
{
    FibStoredImage *input = (FibStoredImage *) first, *old = (FibStoredImage *) second;

    if (!is_same_picture (input, old) || !fib_rect_equal (input->region, old->region) ||
        !input->edits != !old->edits)
        return FALSE;
    if (old->scale_origin == FIB_SCALE_FROM_BAR && input->pixel_size_um != old->pixel_size_um)
        return FALSE;
    if (!input->edits)
        return TRUE;

    g_autoptr (GBytes) carried = fib_part_bytes (fib_stored_image_edits (input));
    g_autoptr (GBytes) held = fib_part_bytes (fib_stored_image_edits (old));
    return g_bytes_equal (carried, held);
}

static gboolean
has_field (const FibProject *project, FibSampleField field, const char *text)
{
    for (guint s = 0; s < project->samples->len; s++)
        if (g_str_equal (((const FibProjectSample *) project->samples->pdata[s])->info.text[field], text))
            return TRUE;
    return FALSE;
}

/* Whether it holds something that only the window can have put there, and that `inputs` lack. */
static gboolean
holds_own_handwork (const FibProject *project, const FibProject *inputs)
{
    g_autoptr (GPtrArray) carried = fib_project_images (inputs);

    for (guint s = 0; s < project->samples->len; s++) {
        const FibProjectSample *sample = project->samples->pdata[s];
        for (FibSampleField field = FIB_SAMPLE_NAME + 1; field < FIB_SAMPLE_FIELD_COUNT; field++)
            if (*sample->info.text[field] && !has_field (inputs, field, sample->info.text[field]))
                return TRUE;
        for (guint i = 0; i < sample->images->len; i++)
            if (image_holds_handwork (sample->images->pdata[i]) &&
                !g_ptr_array_find_with_equal_func (carried, sample->images->pdata[i], has_same_handwork,
                                                   NULL))
                return TRUE;
    }
    return FALSE;
}

/* An empty project where there is nothing to lose. */
static FibProject *
read_replaceable (const char *path, const FibProject *inputs, GError **error)
{
    if (!fib_replace_would_destroy (path))
        return fib_project_new ();
    if (!fib_project_file_is (path)) {
        refuse (path, error,
                _ ("This file is no project, so it is not replaced; --project takes the name to save under"));
        return NULL;
    }

    g_autoptr (GError) failure = NULL;
    g_autoptr (FibProject) project = fib_project_file_read (path, NULL, &failure);
    if (!project)
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                     _ ("%s\nIt may hold somebody’s work, so it is not replaced; choose another name"),
                     failure->message);
    else if (holds_own_handwork (project, inputs))
        refuse (
            path, error,
            _ ("This project holds edits or notes, which saving over it would lose; choose another name"));
    else
        return g_steal_pointer (&project);
    return NULL;
}

gboolean
fib_project_guard_check (const char *path, const FibProject *inputs, GError **error)
{
    g_autoptr (FibProject) old = read_replaceable (path, inputs, error);
    return old != NULL;
}

gboolean
fib_project_guard_check_with (const char *path, const FibProject *inputs, const FibProject *replacement,
                              gboolean complete, GError **error)
{
    g_autoptr (FibProject) old = read_replaceable (path, inputs, error);
    if (!old)
        return FALSE;

    g_autoptr (GPtrArray) before = fib_project_images (old);
    g_autoptr (GPtrArray) after = fib_project_images (replacement);
    for (guint i = 0; i < before->len; i++) {
        const FibSource *about = &((const FibStoredImage *) before->pdata[i])->source->about;

        if (g_ptr_array_find_with_equal_func (after, before->pdata[i], is_same_picture, NULL))
            continue;
        if (!complete)
            return refuse (path, error,
                           _ ("The project is left as it was: some inputs failed, and the new one would lack "
                              "%s"),
                           about->name);
        if (!about->path || !g_file_test (about->path, G_FILE_TEST_IS_REGULAR))
            return refuse (
                path, error,
                _ ("The project is left as it was: it may hold the only copy of %s; choose another "
                   "name"),
                about->name);
    }
    return TRUE;
}
