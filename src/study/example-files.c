#include "study/example-files.h"

#include "base/error.h"
#include "io/image-file.h"
#include "io/stack.h"
#include "study/inputs.h"

#include <glib/gi18n.h>
#include <string.h>

/* Preparing a lesson takes about 30 bytes a pixel. */
#define MOST_MEGAPIXELS 100

/* The levels of a picture of parts: 0 background, 32 unlabelled, 127 wall and 255 lumen, give or take. */
#define LEAST_UNLABELLED_LEVEL 16
#define LEAST_WALL_LEVEL 64
#define LEAST_LUMEN_LEVEL 192

/* NULL if there is no such file. */
static char *
beside (const char *image, const char *ending)
{
    const char *dot = strrchr (image, '.');
    g_autofree char *stem =
        g_strndup (image, dot && !strchr (dot, G_DIR_SEPARATOR) ? (gsize) (dot - image) : strlen (image));
    g_autofree char *path = g_strconcat (stem, ending, NULL);

    return g_file_test (path, G_FILE_TEST_EXISTS) ? g_steal_pointer (&path) : NULL;
}

GPtrArray *
fib_example_files_list (const char *folder, GError **error)
{
    g_autoptr (GPtrArray) images = fib_inputs_list ((const char *[]){ folder, NULL }, error);
    g_autofree char *shown = g_filename_display_name (folder);

    for (guint i = images ? images->len : 0; i-- > 0;) {
        g_autofree char *labels = beside (images->pdata[i], FIB_LABELS_ENDING),
                        *parts = beside (images->pdata[i], FIB_PARTS_ENDING);
        if (!labels && !parts)
            g_ptr_array_remove_index (images, i);
    }
    if (images && images->len == 0) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                     _ ("%s: No examples: no image here has a STEM.labels.tif beside it"), shown);
        return NULL;
    }
    return g_steal_pointer (&images);
}

/* As a U32 plane of the example's size, in which what is not above 0 is 0. Leaves `plane` alone if `path` is
 * NULL. */
static gboolean
read_labels (const char *path, const FibSource *image, FibPlane **plane, GError **error)
{
    if (!path)
        return TRUE;

    g_autoptr (FibStack) file = fib_stack_open (path, FIB_STACK_WHOLE, error);
    int width = image->grey->width, height = image->grey->height - image->info_bar_rows;

    if (file && (file->width != width || (file->height != height && file->height != image->grey->height))) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                     _ ("%s: The labels have %d × %d pixels, but their image has %d × %d"), file->name,
                     file->width, file->height, width, image->grey->height);
        return FALSE;
    }

    g_autoptr (FibPlane) page = file ? fib_stack_read (file, 0, error) : NULL;
    if (!page)
        return FALSE;
    *plane = fib_plane_new (FIB_PIXEL_U32, width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            fib_plane_set (*plane, x, y, fib_plane_get (page, x, y) + (double) file->least);
    return TRUE;
}

static guint32
value_at (const FibPlane *plane, gsize index)
{
    return plane ? ((const guint32 *) plane->pixels)[index] : 0;
}

static void
take_labels (FibExample *example, const FibPlane *walls, const FibPlane *lumens, const FibPlane *unlabelled)
{
    g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
    guint32 *ids = example->ids->pixels;
    guint8 *parts = example->parts->pixels;

    for (gsize i = 0; i < fib_plane_count (walls); i++) {
        guint32 label = value_at (lumens, i) ? value_at (lumens, i) : value_at (walls, i);

        if (!label || value_at (unlabelled, i)) {
            parts[i] = value_at (unlabelled, i) ? FIB_PART_UNLABELLED : FIB_PART_BACKGROUND;
            continue;
        }
        parts[i] = value_at (lumens, i) ? FIB_PART_LUMEN : FIB_PART_WALL;
        ids[i] = GPOINTER_TO_UINT (g_hash_table_lookup (known, GUINT_TO_POINTER (label)));
        if (!ids[i]) {
            ids[i] = fib_example_add (example, FIB_CLASS_UNKNOWN);
            g_hash_table_insert (known, GUINT_TO_POINTER (label), GUINT_TO_POINTER (ids[i]));
        }
    }
}

/* Spreads the ids of the pixels in the queue, from `next` on, through the pixels of one part. */
static void
flood (FibExample *example, GArray *queue, guint next, FibPixelPart part)
{
    guint32 *ids = example->ids->pixels;
    int width = example->ids->width;

    for (; next < queue->len; next++) {
        guint32 from = g_array_index (queue, guint32, next);

        for (int k = 0; k < 4; k++) {
            int x = (int) (from % width) + (k == 0) - (k == 1),
                y = (int) (from / width) + (k == 2) - (k == 3);
            guint32 to = (guint32) y * width + x;

            if (fib_rect_contains (fib_plane_rect (example->ids), x, y) && !ids[to] &&
                ((const guint8 *) example->parts->pixels)[to] == part) {
                ids[to] = ids[from];
                g_array_append_val (queue, to);
            }
        }
    }
}

/* Makes a fibre of each connected piece of a part that has no id yet. */
static void
number_pieces (FibExample *example, GArray *queue, FibPixelPart part)
{
    guint32 *ids = example->ids->pixels;

    for (guint32 i = 0; i < fib_plane_count (example->ids); i++) {
        if (!ids[i] && ((const guint8 *) example->parts->pixels)[i] == part) {
            ids[i] = fib_example_add (example, FIB_CLASS_UNKNOWN);
            g_array_append_val (queue, i);
            flood (example, queue, queue->len - 1, part);
        }
    }
}

/* Each lumen is a fibre, and has the wall that it reaches first. */
static void
take_parts (FibExample *example, const FibPlane *levels)
{
    g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint32));

    for (gsize i = 0; i < fib_plane_count (levels); i++) {
        guint32 level = value_at (levels, i);
        ((guint8 *) example->parts->pixels)[i] = level >= LEAST_LUMEN_LEVEL        ? FIB_PART_LUMEN
                                                 : level >= LEAST_WALL_LEVEL       ? FIB_PART_WALL
                                                 : level >= LEAST_UNLABELLED_LEVEL ? FIB_PART_UNLABELLED
                                                                                   : FIB_PART_BACKGROUND;
    }
    number_pieces (example, queue, FIB_PART_LUMEN);
    flood (example, queue, 0, FIB_PART_WALL);
    number_pieces (example, queue, FIB_PART_WALL);
}

/* Among hollow fibres, one without a lumen may be collapsed, split, or cut by the edge. */
static void
settle_kinds (FibExample *example)
{
    gboolean hollow = FALSE;

    for (gsize i = 0; i < fib_plane_count (example->ids); i++) {
        if (((const guint8 *) example->parts->pixels)[i] == FIB_PART_LUMEN) {
            example->kinds->data[value_at (example->ids, i)] = FIB_CLASS_INTACT;
            hollow = TRUE;
        }
    }
    if (!hollow)
        memset (example->kinds->data + 1, FIB_CLASS_SOLID, example->kinds->len - 1);
}

gboolean
fib_example_check_size (const FibSource *source, GError **error)
{
    if (fib_plane_count (source->grey) <= MOST_MEGAPIXELS * (gsize) 1000000)
        return TRUE;
    g_set_error (error, FIB_ERROR, FIB_ERROR_LIMIT, _ ("%s: An example can have %d megapixels; crop it"),
                 source->name, MOST_MEGAPIXELS);
    return FALSE;
}

FibExample *
fib_example_files_read (const char *image, GError **error)
{
    g_autoptr (FibSource) source = fib_image_file_read (image, NULL, error);
    g_autofree char *walls_path = beside (image, FIB_LABELS_ENDING),
                    *lumens_path = beside (image, FIB_LUMENS_ENDING),
                    *unlabelled_path = beside (image, FIB_UNLABELLED_ENDING),
                    *parts_path = beside (image, FIB_PARTS_ENDING);
    g_autoptr (FibPlane) labels = NULL, lumens = NULL, unlabelled = NULL;

    if (!source || !fib_example_check_size (source, error) ||
        !read_labels (walls_path ? walls_path : parts_path, source, &labels, error) ||
        !read_labels (lumens_path, source, &lumens, error) ||
        !read_labels (unlabelled_path, source, &unlabelled, error))
        return NULL;
    g_assert (labels);

    FibExample *example = fib_example_new (fib_plane_crop (source->grey, fib_plane_rect (labels)));
    if (walls_path)
        take_labels (example, labels, lumens, unlabelled);
    else
        take_parts (example, labels);
    settle_kinds (example);
    return example;
}
