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

/* What holds for all pages, such as ImageJ's and OME's descriptions, stands on the first alone. */
static gboolean
turn_to_page (TIFF *tiff, guint64 offset, FibMetadata *metadata)
{
    g_auto (FibMetadata) first = fib_metadata_new ();

    if (TIFFCurrentDirOffset (tiff) != offset) {
        fib_tiff_tags_read (tiff, &first);
        if (!TIFFSetSubDirectory (tiff, offset))
            return FALSE;
        metadata->x_resolution = first.x_resolution;
        metadata->y_resolution = first.y_resolution;
    }
    fib_tiff_tags_read (tiff, metadata);
    g_ptr_array_extend_and_steal (metadata->texts, g_steal_pointer (&first.texts));
    return TRUE;
}

static FibSource *
read_page (const FibReading *reading, const FibTiffDirectory *directory, GError **error)
{
    g_auto (FibTiffHandle) handle = { 0 };

    if (!fib_tiff_handle_open_to_read (&handle, reading->fd) ||
        !turn_to_page (handle.tiff, directory->offset, reading->metadata)) {
        fib_tiff_handle_fail (&handle, error);
        return NULL;
    }

    FibPlane *grey = fib_tiff_page_read (&handle, FIB_TIFF_GREY, reading->cancellable, error);
    if (!grey)
        return NULL;

    FibSource *source = fib_source_new (reading->name, grey);
    source->bit_depth = directory->bits;
    if (!TIFFGetField (handle.tiff, TIFFTAG_PHOTOMETRIC, &(guint16){ 0 }))
        g_ptr_array_add (
            source->warnings,
            g_strdup (_ ("The file does not say whether zero is black, so it may show as a negative")));
    return source;
}

FibSource *
fib_tiff_read (const FibReading *reading, GError **error)
{
    g_auto (FibTiffHandle) handle = { 0 };
    gboolean complete = TRUE;

    if (!fib_tiff_handle_open_to_read (&handle, reading->fd)) {
        fib_tiff_handle_fail (&handle, error);
        return NULL;
    }

    g_autoptr (GArray) pages = list_pages (handle.tiff, &complete, reading->cancellable, error);
    if (!pages)
        return NULL;

    int page = reading->page <= (int) pages->len ? reading->page : 1;
    FibSource *source = read_page (reading, &g_array_index (pages, FibTiffDirectory, page - 1), error);
    if (!source)
        return NULL;
    source->page = page;
    source->pages = (int) pages->len;
    if (!complete)
        g_ptr_array_add (source->warnings,
                         g_strdup_printf (_ ("The file is damaged or truncated after page %u"), pages->len));
    return source;
}
