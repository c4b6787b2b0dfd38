#include "io/stack-writer.h"

#include "base/atomic-file.h"
#include "io/tiff-handle.h"

#include <errno.h>

/* Small enough to be compressed within the processor's cache. */
#define STRIP_PIXELS 65536

/* Plain TIFF ends at 4 GiB; this leaves room for the pages' tags, and for noise that grows when compressed.
 */
#define MOST_PLAIN_TIFF_PIXELS 1000000000

struct FibStackWriter {
    FibAtomicFile *file;
    FibTiffHandle handle;
};

static gboolean
fail (const FibStackWriter *writer, GError **error)
{
    return fib_atomic_file_fail (writer->file, writer->handle.last_errno ? writer->handle.last_errno : EIO,
                                 error);
}

FibStackWriter *
fib_stack_writer_new (const char *path, guint64 pixels, GError **error)
{
    g_autoptr (FibStackWriter) writer = g_new0 (FibStackWriter, 1);

    writer->file = fib_atomic_file_new (path, error);
    if (!writer->file)
        return NULL;

    errno = 0;
    if (!fib_tiff_handle_open (&writer->handle, fib_atomic_file_get_fd (writer->file),
                               pixels > MOST_PLAIN_TIFF_PIXELS ? "w8" : "w")) {
        fail (writer, error);
        return NULL;
    }
    return g_steal_pointer (&writer);
}

void
fib_stack_writer_free (FibStackWriter *writer)
{
    fib_tiff_handle_clear (&writer->handle);
    g_clear_pointer (&writer->file, fib_atomic_file_free);
    g_free (writer);
}

gboolean
fib_stack_writer_add (FibStackWriter *writer, const FibPlane *labels, GError **error)
{
    g_assert (labels->type == FIB_PIXEL_U32);

    TIFF *tiff = writer->handle.tiff;
    int strip_rows = CLAMP (STRIP_PIXELS / labels->width, 1, labels->height);

    TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, labels->width);
    TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, labels->height);
    TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 32);
    TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, strip_rows);
    TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField (tiff, TIFFTAG_ZIPQUALITY, 1);

    errno = 0;
    for (int y = 0; y < labels->height; y += strip_rows) {
        tmsize_t size = (tmsize_t) sizeof (guint32) * labels->width * MIN (strip_rows, labels->height - y);
        if (TIFFWriteEncodedStrip (tiff, y / strip_rows, fib_plane_row (labels, y), size) != size)
            return fail (writer, error);
    }
    return TIFFWriteDirectory (tiff) || fail (writer, error);
}

gboolean
fib_stack_writer_commit (FibStackWriter *writer, GError **error)
{
    fib_tiff_handle_clear (&writer->handle);
    return fib_atomic_file_commit (writer->file, FIB_COMMIT_QUICK, error);
}
