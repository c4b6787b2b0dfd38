#include "study/inputs.h"

#include "base/error.h"
#include "study/folder.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

/* With a number and an ending, it still fits a file system's 255 bytes. */
#define MOST_STEM_BYTES 224

static const char *const output_endings[] = { FIB_LABELS_ENDING, FIB_LUMENS_ENDING, FIB_OVERLAY_ENDING,
                                              NULL };

GPtrArray *
fib_inputs_survey (const char *const *arguments, GPtrArray *remarks, GError **error)
{
    g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

    for (; *arguments; arguments++) {
        if (!g_file_test (*arguments, G_FILE_TEST_IS_DIR)) {
            g_ptr_array_add (paths, g_strdup (*arguments));
            continue;
        }

        GPtrArray *images = fib_folder_list_images (*arguments, remarks, error);
        if (!images)
            return NULL;
        g_ptr_array_extend_and_steal (paths, images);
    }
    return g_steal_pointer (&paths);
}

GPtrArray *
fib_inputs_list (const char *const *arguments, GError **error)
{
    g_autoptr (GPtrArray) remarks = g_ptr_array_new_with_free_func (g_free);
    return fib_inputs_survey (arguments, remarks, error);
}

static char *
stem_of (const char *path)
{
    char *stem = g_path_get_basename (path), *dot = strrchr (stem, '.');

    if (dot && dot != stem)
        *dot = '\0';
    return stem;
}

char *
fib_inputs_sample_name (const char *const *arguments)
{
    g_autofree char *path = g_canonicalize_filename (arguments[0], NULL);

    if (g_file_test (path, G_FILE_TEST_IS_DIR))
        return g_filename_display_basename (path);

    g_autofree char *name = arguments[1] ? g_path_get_dirname (path) : stem_of (path);
    return g_filename_display_basename (name);
}

/* The same for every name of one file; NULL if there is no such file. */
static char *
identity_of (const char *path)
{
    GStatBuf status;
    if (g_stat (path, &status) != 0)
        return NULL;
    return g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64) status.st_dev,
                            (guint64) status.st_ino);
}

gboolean
fib_inputs_same_file (const char *a, const char *b)
{
    if (!a || !b)
        return FALSE;

    g_autofree char *full_a = g_canonicalize_filename (a, NULL), *full_b = g_canonicalize_filename (b, NULL);
    g_autofree char *identity_a = identity_of (a), *identity_b = identity_of (b);
    return g_str_equal (full_a, full_b) || (identity_a && g_strcmp0 (identity_a, identity_b) == 0);
}

void
fib_inputs_drop_repeats (GPtrArray *paths)
{
    g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < paths->len;) {
        if (g_hash_table_add (seen, g_canonicalize_filename (paths->pdata[i], NULL)))
            i++;
        else
            g_ptr_array_remove_index (paths, i);
    }
}

/* From the separator before the last part of the absolute path that none of the others ends in. */
static const char *
distinct_ending (const GPtrArray *full_paths, guint index)
{
    const char *path = full_paths->pdata[index], *ending = strrchr (path, G_DIR_SEPARATOR);

    for (guint i = 0; i < full_paths->len; i++)
        while (i != index && ending > path && g_str_has_suffix (full_paths->pdata[i], ending))
            ending = g_strrstr_len (path, ending - path, G_DIR_SEPARATOR_S);
    return ending;
}

GPtrArray *
fib_inputs_names (const GPtrArray *paths)
{
    g_autoptr (GPtrArray) full_paths = g_ptr_array_new_with_free_func (g_free);
    GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

    for (guint i = 0; i < paths->len; i++)
        g_ptr_array_add (full_paths, g_canonicalize_filename (paths->pdata[i], NULL));
    for (guint i = 0; i < paths->len; i++)
        g_ptr_array_add (names, g_filename_display_name (distinct_ending (full_paths, i) + 1));
    return names;
}

static gboolean
would_replace (const char *start, GHashTable *identities)
{
    for (const char *const *ending = output_endings; *ending; ending++) {
        g_autofree char *path = g_strconcat (start, *ending, NULL), *identity = identity_of (path);
        if (identity && g_hash_table_contains (identities, identity))
            return TRUE;
    }
    return FALSE;
}

/* In place, and between two characters of UTF-8. */
static char *
shorten (char *stem)
{
    gsize length = MIN (strlen (stem), MOST_STEM_BYTES);

    while (length > 0 && (stem[length] & 0xc0) == 0x80)
        length--;
    stem[length] = '\0';
    return stem;
}

GPtrArray *
fib_inputs_output_stems (const GPtrArray *paths, const char *folder)
{
    g_autoptr (GHashTable) identities = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *stems = g_ptr_array_new_with_free_func (g_free);

    for (guint i = 0; i < paths->len; i++) {
        char *identity = identity_of (paths->pdata[i]);
        if (identity)
            g_hash_table_add (identities, identity);
    }
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *stem = shorten (stem_of (paths->pdata[i]));
        for (int number = 1; stems->len == i; number++) {
            g_autofree char *name = number == 1 ? g_strdup (stem) : g_strdup_printf ("%s-%d", stem, number);
            g_autofree char *start = g_build_filename (folder, name, NULL),
                            *shown = g_filename_display_name (name);
            if (g_hash_table_add (taken, g_utf8_casefold (shown, -1)) && !would_replace (start, identities))
                g_ptr_array_add (stems, g_steal_pointer (&start));
        }
    }
    return stems;
}

gboolean
fib_inputs_check_spared (const GPtrArray *inputs, const GPtrArray *outputs, GError **error)
{
    for (guint i = 0; i < inputs->len; i++) {
        for (guint k = 0; k < outputs->len; k++) {
            if (!fib_inputs_same_file (outputs->pdata[k], inputs->pdata[i]))
                continue;
            g_autofree char *shown = g_filename_display_name (inputs->pdata[i]);
            g_autofree char *name = g_filename_display_basename (outputs->pdata[k]);
            g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                         _ ("%s: Writing %s would overwrite this input; choose another folder"), shown, name);
            return FALSE;
        }
    }
    return TRUE;
}
