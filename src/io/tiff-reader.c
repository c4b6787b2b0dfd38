#include "base/error.h"
#include "io/hyperstack.h"
#include "io/readers.h"
#include "io/tiff-directories.h"
#include "io/tiff-page.h"
#include "io/tiff-tags.h"

#include <glib/gi18n.h>

/* At least one. `complete` is FALSE if a damaged page ends the list. */
static GArray *
list_pages (TIFF *tiff, gboolean *complete, GCancellable *cancellable, GError **error)
{
    g_autoptr (GArray) all = fib_tiff_directories_list (tiff, complete, cancellable, error);
    if (!all)
        return NULL;

    GArray *pages = g_array_new (FALSE, FALSE, sizeof (FibTiffDirectory));
    for (guint i = 0; i < all->len; i++)
        if (!g_array_index (all, FibTiffDirectory, i).thumbnail)
            g_array_append_val (pages, g_array_index (all, FibTiffDirectory, i));
    return pages;
}

/* What holds for all pages, such as ImageJ's and OME's descriptions, stands on the first alone. A page with
 * an instrument's tag of its own may have another magnification than the first. */
static gboolean
turn_to_page (TIFF *tiff, guint64 offset, FibMetadata *metadata)
{
    g_auto (FibMetadata) first = fib_metadata_new ();

    if (TIFFCurrentDirOffset (tiff) != offset) {
        fib_tiff_tags_read (tiff, &first);
        if (!TIFFSetSubDirectory (tiff, offset))
            return FALSE;
        metadata->frame = first.frame;
        metadata->tagged = first.tagged;
    }
    fib_tiff_tags_read (tiff, metadata);
    if (!metadata->expected)
        g_ptr_array_extend_and_steal (metadata->texts, g_steal_pointer (&first.texts));
    return TRUE;
}

static FibTiffLevels
levels_for (const FibReading *reading)
{
    return reading->stored ? FIB_TIFF_STORED : FIB_TIFF_SHOWN;
}

/* A channel that the file keeps as a page of its own. */
static gboolean
add_channel (const FibReading *reading, FibTiffHandle *handle, const FibTiffDirectory *directory,
             FibRaster *raster, GError **error)
{
    g_auto (FibRaster) channel = { 0 };
    const FibPlane *first = raster->planes[0];

    if (!fib_tiff_page_read (handle, directory, levels_for (reading), reading->cancellable, &channel, error))
        return FALSE;
    if (raster->count == FIB_MOST_CHANNELS) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_LIMIT, _ ("The image has more than %d channels"),
                     FIB_MOST_CHANNELS);
        return FALSE;
    }
    if (channel.planes[0]->type != first->type ||
        !fib_rect_equal (fib_plane_rect (channel.planes[0]), fib_plane_rect (first))) {
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, _ ("Its channels differ in size or depth"));
        return FALSE;
    }
    raster->planes[raster->count++] = g_steal_pointer (&channel.planes[0]);
    g_clear_pointer (&raster->palette, g_free);
    return TRUE;
}

static gboolean
read_page (const FibReading *reading, const GArray *pages, FibRaster *raster, GError **error)
{
    const FibTiffDirectory *directories = (const FibTiffDirectory *) pages->data;
    g_auto (FibTiffHandle) handle = { 0 };

    if (!fib_tiff_handle_open_to_read (&handle, reading->fd))
        return fib_tiff_handle_fail (&handle, error);

    const char *description = fib_tiff_description (handle.tiff);
    FibHyperstack hyperstack =
        fib_hyperstack_read (directories->channels == 1 ? description : NULL, (int) pages->len, 1);
    int channels = hyperstack.sizes[FIB_AXIS_CHANNEL], slices = hyperstack.sizes[FIB_AXIS_SLICE];

    raster->from_imagej = description && g_str_has_prefix (description, "ImageJ=");
    raster->pages = (int) pages->len / channels;
    raster->page = reading->page <= raster->pages ? reading->page : 1;
    directories +=
        fib_hyperstack_page (&hyperstack, 0, (raster->page - 1) % slices, (raster->page - 1) / slices);
    raster->bit_depth = directories->bits;
    if (!turn_to_page (handle.tiff, directories->offset, reading->metadata))
        return fib_tiff_handle_fail (&handle, error);
    if (!fib_tiff_page_read (&handle, directories, levels_for (reading), reading->cancellable, raster, error))
        return FALSE;
    for (int c = 1; c < channels; c++)
        if (!add_channel (reading, &handle, directories + fib_hyperstack_page (&hyperstack, c, 0, 0), raster,
                          error))
            return FALSE;
    return TRUE;
}

gboolean
fib_tiff_read (const FibReading *reading, FibRaster *raster, GError **error)
{
    g_auto (FibTiffHandle) handle = { 0 };
    gboolean complete = TRUE;

    if (!fib_tiff_handle_open_to_read (&handle, reading->fd))
        return fib_tiff_handle_fail (&handle, error);

    g_autoptr (GArray) pages = list_pages (handle.tiff, &complete, reading->cancellable, error);
    if (!pages || !read_page (reading, pages, raster, error))
        return FALSE;
    if (!complete)
        g_ptr_array_add (reading->metadata->warnings,
                         g_strdup_printf (_ ("The file is damaged or truncated after page %u"), pages->len));
    return TRUE;
}
