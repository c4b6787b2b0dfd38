#include "io/tiff-writer.h"

#include "base/atomic-file.h"
#include "io/tiff-handle.h"

#include <errno.h>
#include <string.h>

/* Small enough to stay in the processor's cache, yet few objects lie in many strips. */
#define STRIP_ROWS 32

/* Plain TIFF ends at 4 GiB, and noise grows a little when compressed. */
#define MOST_PLAIN_TIFF_BYTES G_GUINT64_CONSTANT (4000000000)

typedef struct {
    FibPixelType type;
    int width, height;
    double pixel_size_um;
    const FibPlane *plane; /* or else `labels` */
    const FibLabelImage *labels;
} Page;

static void
describe (TIFF *tiff, const Page *page)
{
    TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, page->width);
    TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, page->height);
    TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 8 * (int) fib_pixel_type_size (page->type));
    TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT,
                  page->type == FIB_PIXEL_F32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, MIN (STRIP_ROWS, page->height));
    /* Every reader has Deflate, and unlike PackBits it sees runs of labels wider than a byte. */
    TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField (tiff, TIFFTAG_ZIPQUALITY, 1);
    /* zlib leaps over a long run, where libdeflate hashes every byte of it and takes twice as long. */
    if (page->labels)
        TIFFSetField (tiff, TIFFTAG_DEFLATE_SUBCODEC, DEFLATE_SUBCODEC_ZLIB);
    if (page->pixel_size_um > 0) {
        TIFFSetField (tiff, TIFFTAG_IMAGEDESCRIPTION, "ImageJ=1.11a\nunit=micron\n");
        TIFFSetField (tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
        TIFFSetField (tiff, TIFFTAG_XRESOLUTION, 1 / page->pixel_size_um);
        TIFFSetField (tiff, TIFFTAG_YRESOLUTION, 1 / page->pixel_size_um);
    }
}

/* Returns the pixels of `wide`, or of `narrow` for a page of 16 bits. */
static void *
make_label_rows (const Page *page, int top, FibPlane *wide, guint16 *narrow)
{
    const guint32 *labels = wide->pixels;
    gsize count = fib_plane_count (wide);

    memset (wide->pixels, 0, count * sizeof *labels);
    page->labels->fill (wide, top, page->labels->data);
    if (page->type == FIB_PIXEL_U32)
        return wide->pixels;
    for (gsize i = 0; i < count; i++)
        narrow[i] = (guint16) labels[i];
    return narrow;
}

static gboolean
write_page (TIFF *tiff, const Page *page)
{
    gsize strip_pixels = (gsize) page->width * STRIP_ROWS;
    g_autofree guint32 *wide = page->labels ? g_new (guint32, strip_pixels) : NULL;
    g_autofree guint16 *narrow = page->labels ? g_new (guint16, strip_pixels) : NULL;

    describe (tiff, page);
    for (int y = 0; y < page->height; y += STRIP_ROWS) {
        FibPlane rows = { FIB_PIXEL_U32, page->width, MIN (STRIP_ROWS, page->height - y), wide };
        void *pixels =
            page->labels ? make_label_rows (page, y, &rows, narrow) : fib_plane_row (page->plane, y);
        tmsize_t size = (tmsize_t) (fib_plane_count (&rows) * fib_pixel_type_size (page->type));

        if (TIFFWriteEncodedStrip (tiff, y / STRIP_ROWS, pixels, size) != size)
            return FALSE;
    }
    return TIFFWriteDirectory (tiff);
}

static gboolean
encode (FibAtomicFile *file, const Page *page, GError **error)
{
    g_auto (FibTiffHandle) handle = { 0 };
    gboolean big =
        (guint64) page->width * page->height * fib_pixel_type_size (page->type) > MOST_PLAIN_TIFF_BYTES;

    errno = 0;
    if (fib_tiff_handle_open (&handle, fib_atomic_file_get_fd (file), big ? "w8" : "w") &&
        write_page (handle.tiff, page))
        return TRUE;
    return fib_atomic_file_fail (file, handle.last_errno ? handle.last_errno : EIO, error);
}

static gboolean
write_file (const char *path, const Page *page, GError **error)
{
    g_autoptr (FibAtomicFile) file = fib_atomic_file_new (path, error);
    return file && encode (file, page, error) && fib_atomic_file_commit (file, FIB_COMMIT_QUICK, error);
}

gboolean
fib_tiff_write (const char *path, const FibPlane *plane, GError **error)
{
    return write_file (path, &(Page){ plane->type, plane->width, plane->height, .plane = plane }, error);
}

gboolean
fib_tiff_write_labels (const char *path, const FibLabelImage *labels, GError **error)
{
    Page page = { labels->greatest > G_MAXUINT16 ? FIB_PIXEL_U32 : FIB_PIXEL_U16, labels->width,
                  labels->height, labels->pixel_size_um, .labels = labels };
    return write_file (path, &page, error);
}
