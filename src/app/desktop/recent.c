#include "app/desktop/recent.h"

#include "app/desktop/settings.h"
#include "io/project/project-file.h"

static void
append_if_room (GPtrArray *files, GFile *file)
{
    gboolean project = g_str_has_suffix (g_file_peek_path (file), FIB_PROJECT_ENDING);
    guint alike = 0;

    for (guint i = 0; i < files->len; i++) {
        if (g_file_equal (files->pdata[i], file))
            return;
        alike += g_str_has_suffix (g_file_peek_path (files->pdata[i]), FIB_PROJECT_ENDING) == project;
    }
    if (alike < FIB_RECENT_MOST_OF_A_KIND)
        g_ptr_array_add (files, g_object_ref (file));
}

/* Either file may be NULL. */
static GPtrArray *
list_with (GFile *first, GFile *unwanted)
{
    g_auto (GStrv) uris = g_settings_get_strv (fib_settings (), "recent-files");
    GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

    if (first)
        append_if_room (files, first);
    for (char **uri = uris; *uri; uri++) {
        g_autofree char *path = g_filename_from_uri (*uri, NULL, NULL);
        g_autoptr (GFile) file = path ? g_file_new_for_path (path) : NULL;

        if (file && !(unwanted && g_file_equal (file, unwanted)))
            append_if_room (files, file);
    }
    return files;
}

static void
change (GFile *first, GFile *unwanted)
{
    g_autoptr (GPtrArray) files = list_with (first, unwanted);
    g_auto (GStrv) before = g_settings_get_strv (fib_settings (), "recent-files");
    g_auto (GStrv) uris = g_new0 (char *, files->len + 1);

    for (guint i = 0; i < files->len; i++)
        uris[i] = g_filename_to_uri (g_file_peek_path (files->pdata[i]), NULL, NULL);
    if (!g_strv_equal ((const char *const *) uris, (const char *const *) before))
        g_settings_set_strv (fib_settings (), "recent-files", (const char *const *) uris);
}

GPtrArray *
fib_recent_list (void)
{
    return list_with (NULL, NULL);
}

void
fib_recent_add (const char *path)
{
    g_autoptr (GFile) file = g_file_new_for_path (path);
    change (file, NULL);
}

void
fib_recent_remove (GFile *file)
{
    change (NULL, file);
}

void
fib_recent_clear (void)
{
    g_settings_reset (fib_settings (), "recent-files");
}
