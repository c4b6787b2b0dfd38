#include "io/sidecar.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

/* Stands for the bytes of a name that are no text, so names that hold it may differ unseen. */
#define REPLACEMENT_CHARACTER "\ufffd"

static char *
fold_case (const char *name)
{
    g_autofree char *shown = g_filename_display_name (name);
    return g_utf8_casefold (shown, -1);
}

static GPtrArray *
list_text_files (const char *folder)
{
    g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

    for (const char *name; listing && (name = g_dir_read_name (listing));) {
        const char *dot = strrchr (name, '.');
        if (dot && (g_ascii_strcasecmp (dot, ".txt") == 0 || g_ascii_strcasecmp (dot, ".hdr") == 0))
            g_ptr_array_add (names, g_strdup (name));
    }
    return names;
}

/* Where a.txt and A.txt both exist, each belongs to the image whose stem is spelt the same. */
static const char *
find_name (const GPtrArray *names, const char *stem, const char *ending)
{
    g_autofree char *wanted = g_strconcat (stem, ending, NULL), *folded = fold_case (wanted);
    const char *found = NULL;

    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = fold_case (names->pdata[i]);
        gboolean same_stem = g_str_has_prefix (names->pdata[i], stem);

        if (g_str_equal (name, folded) && (same_stem || (!found && !strstr (name, REPLACEMENT_CHARACTER))))
            found = names->pdata[i];
    }
    return found;
}

static void
read_sidecar (const char *folder, const char *name, FibMetadata *metadata)
{
    g_autofree char *path = g_build_filename (folder, name, NULL), *bytes = NULL;
    g_autoptr (GError) error = NULL;
    GStatBuf status;

    if (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode))
        return;

    gsize size = status.st_size;
    if (size > FIB_METADATA_MOST_BYTES || g_file_get_contents (path, &bytes, &size, &error))
        fib_metadata_add (metadata, bytes, size);
    else
        g_ptr_array_add (metadata->warnings, g_strdup (error->message));
}

void
fib_sidecars_read (const char *path, FibMetadata *metadata)
{
    g_autofree char *folder = g_path_get_dirname (path), *file = g_path_get_basename (path);
    const char *dot = strrchr (file, '.'), *extension = dot ? dot + 1 : "";
    g_autofree char *stem = dot ? g_strndup (file, dot - file) : g_strdup (file);
    g_autofree char *dashed_hdr = g_strconcat ("-", extension, ".hdr", NULL);
    g_autofree char *dotted_hdr = g_strconcat (".", extension, ".hdr", NULL);
    g_autofree char *dotted_txt = g_strconcat (".", extension, ".txt", NULL);
    const char *endings[] = { dashed_hdr, dotted_hdr, ".hdr", dotted_txt, ".txt" };
    g_autoptr (GPtrArray) names = list_text_files (folder);

    for (gsize i = 0; i < G_N_ELEMENTS (endings); i++) {
        const char *name = find_name (names, stem, endings[i]);
        if (name)
            read_sidecar (folder, name, metadata);
    }
}
