#include "base/error.h"
#include "io/readers.h"
#include "io/tiff-page.h"
#include "io/tiff-tags.h"

#include <glib/gi18n.h>

/* Above the longest series of slices, and still listed within a second. */
#define MOST_PAGES 20000

/* Some instruments do not mark their thumbnail. It is then known by being this small, and this many times
 * smaller than the largest page. */
#define MOST_THUMBNAIL_SIDE 320
#define LEAST_THUMBNAIL_REDUCTION 4

typedef struct {
    guint64 offset;
    guint32 side;
    gboolean marked; /* as a reduced copy or a transparency mask */
} Directory;

static Directory
describe_directory (TIFF *tiff)
{
    guint32 width = 0, height = 0, type = 0;

    TIFFGetField (tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField (tiff, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField (tiff, TIFFTAG_SUBFILETYPE, &type);
    return (Directory){ TIFFCurrentDirOffset (tiff), MAX (width, height),
                        (type & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0 };
}

static GArray *
without_thumbnails (const GArray *all)
{
    const Directory *directories = (const Directory *) all->data;
    GArray *pages = g_array_new (FALSE, FALSE, sizeof (Directory));
    guint32 largest = 0;

    for (guint i = 0; i < all->len; i++)
        largest = MAX (largest, directories[i].side);
    for (guint i = 0; i < all->len; i++) {
        guint32 side = directories[i].side;
        gboolean tiny = side <= MOST_THUMBNAIL_SIDE && side * LEAST_THUMBNAIL_REDUCTION <= largest;
        /* Some writers mark even their main picture as reduced. */
        if (!tiny && (!directories[i].marked || (side == largest && pages->len == 0)))
            g_array_append_val (pages, directories[i]);
    }
    if (pages->len == 0)
        g_array_append_val (pages, directories[0]);
    return pages;
}

/* At least one. `complete` is FALSE if a damaged page ends the list. */
static GArray *
list_pages (TIFF *tiff, gboolean *complete, GCancellable *cancellable, GError **error)
{
    g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (Directory));

    do {
        Directory directory = describe_directory (tiff);

        if (g_cancellable_set_error_if_cancelled (cancellable, error))
            return NULL;
        if (all->len == MOST_PAGES) {
            g_set_error (error, FIB_ERROR, FIB_ERROR_LIMIT, _ ("The file has more than %d pages"),
                         MOST_PAGES);
            return NULL;
        }
        g_array_append_val (all, directory);
        *complete = TIFFLastDirectory (tiff);
    } while (!*complete && TIFFReadDirectory (tiff));
    return without_thumbnails (all);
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
read_page (const FibReading *reading, guint64 offset, GError **error)
{
    g_auto (FibTiffHandle) handle = { 0 };
    int bit_depth = 0;

    if (!fib_tiff_handle_open_to_read (&handle, reading->fd) ||
        !turn_to_page (handle.tiff, offset, reading->metadata)) {
        fib_tiff_handle_fail (&handle, error);
        return NULL;
    }

    FibPlane *grey = fib_tiff_page_read (&handle, &bit_depth, reading->cancellable, error);
    if (!grey)
        return NULL;

    FibSource *source = fib_source_new (reading->name, grey);
    source->bit_depth = bit_depth;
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
    FibSource *source = read_page (reading, g_array_index (pages, Directory, page - 1).offset, error);
    if (!source)
        return NULL;
    source->page = page;
    source->pages = (int) pages->len;
    if (!complete)
        g_ptr_array_add (source->warnings,
                         g_strdup_printf (_ ("The file is damaged or truncated after page %u"), pages->len));
    return source;
}
