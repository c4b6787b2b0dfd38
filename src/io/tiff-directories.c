#include "io/tiff-directories.h"

#include "base/error.h"
#include "io/hyperstack.h"
#include "io/orientation.h"
#include "io/tiff-handle.h"

#include <glib/gi18n.h>

/* Above the longest series of slices, and still listed within a second. */
#define MOST_PAGES 20000

/* Some instruments do not mark their thumbnail. It is then known by being this small, and this many times
 * smaller than the largest page. */
#define MOST_THUMBNAIL_SIDE 320
#define LEAST_THUMBNAIL_REDUCTION 4

static FibTiffDirectory
describe_directory (TIFF *tiff)
{
    FibTiffDirectory directory = { TIFFCurrentDirOffset (tiff), .bits = 1, .format = SAMPLEFORMAT_UINT };
    guint16 orientation = ORIENTATION_TOPLEFT;
    guint32 type = 0;

    TIFFGetField (tiff, TIFFTAG_ORIENTATION, &orientation);
    gboolean transposed = fib_orientation_transposes (orientation);

    TIFFGetField (tiff, TIFFTAG_IMAGEWIDTH, transposed ? &directory.height : &directory.width);
    TIFFGetField (tiff, TIFFTAG_IMAGELENGTH, transposed ? &directory.width : &directory.height);
    TIFFGetField (tiff, TIFFTAG_BITSPERSAMPLE, &directory.bits);
    TIFFGetField (tiff, TIFFTAG_SAMPLEFORMAT, &directory.format);
    TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLESPERPIXEL, &directory.channels);
    TIFFGetField (tiff, TIFFTAG_SUBFILETYPE, &type);
    directory.marked = (type & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
    return directory;
}

static void
find_thumbnails (FibTiffDirectory *directories, guint count)
{
    guint32 largest = 0;
    guint pages = 0;

    for (guint i = 0; i < count; i++)
        largest = MAX (largest, MAX (directories[i].width, directories[i].height));
    for (guint i = 0; i < count; i++) {
        guint32 side = MAX (directories[i].width, directories[i].height);
        gboolean tiny = side <= MOST_THUMBNAIL_SIDE && side * LEAST_THUMBNAIL_REDUCTION <= largest;

        /* Some writers mark even their main picture as reduced. */
        directories[i].thumbnail = tiny || (directories[i].marked && (side < largest || pages > 0));
        pages += !directories[i].thumbnail;
    }
    if (pages == 0)
        directories[0].thumbnail = FALSE;
}

static gboolean
check_count (guint count, GError **error)
{
    if (count > MOST_PAGES)
        g_set_error (error, FIB_ERROR, FIB_ERROR_LIMIT, _ ("The file has more than %d pages"), MOST_PAGES);
    return count <= MOST_PAGES;
}

/* The bytes of the current page, if they lie uncompressed in one piece; else 0. */
static guint64
plain_size (TIFF *tiff)
{
    guint16 compression = COMPRESSION_NONE;
    guint64 start = TIFFGetStrileOffset (tiff, 0), size = 0;

    TIFFGetField (tiff, TIFFTAG_COMPRESSION, &compression);
    if (compression != COMPRESSION_NONE || TIFFIsTiled (tiff))
        return 0;
    for (guint32 i = 0; i < TIFFNumberOfStrips (tiff); i++) {
        if (TIFFGetStrileOffset (tiff, i) != start + size)
            return 0;
        size += TIFFGetStrileByteCount (tiff, i);
    }
    return size;
}

/* Past 4 GiB, and when a script asks for it, ImageJ's pages follow the first without directories. */
static gboolean
add_unlisted (TIFF *tiff, GArray *all, guint stated, GError **error)
{
    FibTiffDirectory page = g_array_index (all, FibTiffDirectory, 0);
    guint64 size = plain_size (tiff), start = TIFFGetStrileOffset (tiff, 0);
    guint64 end = page.offset > start ? page.offset : TIFFGetSizeProc (tiff) (TIFFClientdata (tiff));
    guint count = size > 0 && end > start ? (guint) MIN ((end - start) / size, stated) : 0;

    if (!check_count (count, error))
        return FALSE;
    while (all->len < count) {
        page.shift += size;
        g_array_append_val (all, page);
    }
    return TRUE;
}

GArray *
fib_tiff_directories_list (TIFF *tiff, gboolean *complete, GCancellable *cancellable, GError **error)
{
    g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (FibTiffDirectory));
    guint stated = fib_hyperstack_pages_stated (fib_tiff_description (tiff));

    do {
        FibTiffDirectory directory = describe_directory (tiff);

        if (g_cancellable_set_error_if_cancelled (cancellable, error) || !check_count (all->len + 1, error))
            return NULL;
        g_array_append_val (all, directory);
        *complete = TIFFLastDirectory (tiff);
    } while (!*complete && TIFFReadDirectory (tiff));
    if (all->len == 1 && *complete && stated > 1 && !add_unlisted (tiff, all, stated, error))
        return NULL;
    *complete &= all->len >= stated;
    find_thumbnails ((FibTiffDirectory *) all->data, all->len);
    return g_steal_pointer (&all);
}
