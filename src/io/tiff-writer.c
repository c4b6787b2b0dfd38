#include "io/tiff-writer.h"

#include "base/atomic-file.h"
#include "io/tiff-handle.h"

#include <errno.h>

/* Small enough to be compressed within the processor's cache. */
#define STRIP_BYTES ((gsize) 256 * 1024)

/* Plain TIFF ends at 4 GiB, and noise grows a little when compressed. */
#define MOST_PLAIN_TIFF_BYTES G_GUINT64_CONSTANT (4000000000)

static void
describe (TIFF *tiff, const FibPlane *plane, int strip_rows)
{
    TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, plane->width);
    TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, plane->height);
    TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 8 * (int) fib_pixel_type_size (plane->type));
    TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT,
                  plane->type == FIB_PIXEL_F32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, strip_rows);
    /* Every reader has Deflate, and unlike PackBits it sees runs of labels wider than a byte. */
    TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField (tiff, TIFFTAG_ZIPQUALITY, 1);
}

static gboolean
write_page (TIFF *tiff, const FibPlane *plane, double pixel_size_um)
{
    gsize row_size = plane->width * fib_pixel_type_size (plane->type);
    int strip_rows = (int) CLAMP (STRIP_BYTES / row_size, 1, (gsize) plane->height);

    describe (tiff, plane, strip_rows);
    if (pixel_size_um > 0) {
        TIFFSetField (tiff, TIFFTAG_IMAGEDESCRIPTION, "ImageJ=1.11a\nunit=micron\n");
        TIFFSetField (tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
        TIFFSetField (tiff, TIFFTAG_XRESOLUTION, 1 / pixel_size_um);
        TIFFSetField (tiff, TIFFTAG_YRESOLUTION, 1 / pixel_size_um);
    }
    for (int y = 0; y < plane->height; y += strip_rows) {
        tmsize_t size = (tmsize_t) row_size * MIN (strip_rows, plane->height - y);
        if (TIFFWriteEncodedStrip (tiff, y / strip_rows, fib_plane_row (plane, y), size) != size)
            return FALSE;
    }
    return TIFFWriteDirectory (tiff);
}

static gboolean
encode (FibAtomicFile *file, const FibPlane *plane, double pixel_size_um, GError **error)
{
    g_auto (FibTiffHandle) handle = { 0 };
    gboolean big = fib_plane_count (plane) * fib_pixel_type_size (plane->type) > MOST_PLAIN_TIFF_BYTES;

    errno = 0;
    if (fib_tiff_handle_open (&handle, fib_atomic_file_get_fd (file), big ? "w8" : "w") &&
        write_page (handle.tiff, plane, pixel_size_um))
        return TRUE;
    return fib_atomic_file_fail (file, handle.last_errno ? handle.last_errno : EIO, error);
}

static gboolean
write_file (const char *path, const FibPlane *plane, double pixel_size_um, GError **error)
{
    g_autoptr (FibAtomicFile) file = fib_atomic_file_new (path, error);
    return file && encode (file, plane, pixel_size_um, error) &&
           fib_atomic_file_commit (file, FIB_COMMIT_QUICK, error);
}

gboolean
fib_tiff_write (const char *path, const FibPlane *plane, GError **error)
{
    return write_file (path, plane, 0, error);
}

gboolean
fib_tiff_write_labels (const char *path, const FibPlane *labels, guint32 greatest, double pixel_size_um,
                       GError **error)
{
    if (greatest > G_MAXUINT16)
        return write_file (path, labels, pixel_size_um, error);

    g_autoptr (FibPlane) narrow = fib_plane_new (FIB_PIXEL_U16, labels->width, labels->height);
    const guint32 *from = labels->pixels;
    guint16 *to = narrow->pixels;
    for (gsize i = 0, count = fib_plane_count (labels); i < count; i++)
        to[i] = (guint16) from[i];
    return write_file (path, narrow, pixel_size_um, error);
}
