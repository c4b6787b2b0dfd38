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

/* What only the window can have put there. */
static gboolean
holds_handwork (const FibProject *project)
{
    for (guint s = 0; s < project->samples->len; s++) {
        const FibProjectSample *sample = project->samples->pdata[s];
        for (FibSampleField field = FIB_SAMPLE_NAME + 1; field < FIB_SAMPLE_FIELD_COUNT; field++)
            if (*sample->info.text[field])
                return TRUE;
        for (guint i = 0; i < sample->images->len; i++)
            if (image_holds_handwork (sample->images->pdata[i]))
                return TRUE;
    }
    return FALSE;
}

/* An empty project where there is nothing to lose. */
static FibProject *
read_replaceable (const char *path, gboolean is_input, GError **error)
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
    else if (!is_input && holds_handwork (project))
        refuse (
            path, error,
            _ ("This project holds edits or notes, which saving over it would lose; choose another name"));
    else
        return g_steal_pointer (&project);
    return NULL;
}

gboolean
fib_project_guard_check (const char *path, gboolean is_input, GError **error)
{
    g_autoptr (FibProject) old = read_replaceable (path, is_input, error);
    return old != NULL;
}

static gboolean
is_same_picture (gconstpointer first, gconstpointer second)
{
    const FibSource *a = &((const FibStoredImage *) first)->source->about,
                    *b = &((const FibStoredImage *) second)->source->about;

    return a->page == b->page && g_strcmp0 (a->sha256, b->sha256) == 0 &&
           (a->sha256 || g_str_equal (a->name, b->name));
}

gboolean
fib_project_guard_check_with (const char *path, gboolean is_input, const FibProject *replacement,
                              gboolean complete, GError **error)
{
    g_autoptr (FibProject) old = read_replaceable (path, is_input, error);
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
