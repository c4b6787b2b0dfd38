#include "base/error.h"
#include "io/readers.h"
#include "io/samples.h"

#include <errno.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define HEADERS_SIZE 38
#define OS2_HEADER_SIZE 12
#define COMPRESSION_RLE8 1
#define COMPRESSION_RLE4 2

typedef struct {
    guint32 width, height, bits;
    guint64 pixels_end; /* in the file */
} Header;

static guint32
number_at (const guint8 *bytes, int at, int size)
{
    guint32 number = 0;

    while (size-- > 0)
        number = number << 8 | bytes[at + size];
    return number;
}

static Header
parse_header (const guint8 bytes[HEADERS_SIZE])
{
    gboolean os2 = number_at (bytes, 14, 4) == OS2_HEADER_SIZE;
    guint32 compression = os2 ? 0 : number_at (bytes, 30, 4);
    Header header = {
        .width = number_at (bytes, 18, os2 ? 2 : 4),
        /* Negative when the rows run downwards. */
        .height = os2 ? number_at (bytes, 20, 2) : (guint32) llabs ((gint32) number_at (bytes, 22, 4)),
        .bits = number_at (bytes, os2 ? 24 : 28, 2),
        .pixels_end = number_at (bytes, 10, 4),
    };

    if (compression == COMPRESSION_RLE8 || compression == COMPRESSION_RLE4)
        header.pixels_end += number_at (bytes, 34, 4);
    else
        header.pixels_end += ((guint64) header.width * header.bits + 31) / 32 * 4 * header.height;
    return header;
}

static gpointer
damaged (GError **error, const char *detail)
{
    g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _ ("The BMP file is damaged or truncated (%s)"), detail);
    return NULL;
}

static GdkPixbuf *
load (const FibReading *reading, GError **error)
{
    g_autoptr (GError) failure = NULL;
    g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type ("bmp", error);
    guint8 chunk[16384];
    gssize size = 0;

    if (!loader)
        return NULL;
    while (!g_cancellable_is_cancelled (reading->cancellable) &&
           (size = read (reading->fd, chunk, sizeof chunk)) > 0) {
        /* A loader that fails closes itself. */
        if (!gdk_pixbuf_loader_write (loader, chunk, size, &failure))
            return damaged (error, failure->message);
    }

    const char *cause = size < 0 ? g_strerror (errno) : NULL;
    if (!gdk_pixbuf_loader_close (loader, &failure))
        cause = failure->message;
    if (g_cancellable_set_error_if_cancelled (reading->cancellable, error))
        return NULL;
    if (cause || !gdk_pixbuf_loader_get_pixbuf (loader))
        return damaged (error, cause ? cause : _ ("pixels are missing"));
    return g_object_ref (gdk_pixbuf_loader_get_pixbuf (loader));
}

FibSource *
fib_bmp_read (const FibReading *reading, GError **error)
{
    FibSampleLayout layout = { .model = FIB_COLOUR_RGB, .bits = 8, .interleaved = TRUE };
    guint8 bytes[HEADERS_SIZE];

    if (pread (reading->fd, bytes, sizeof bytes, 0) != sizeof bytes)
        return damaged (error, _ ("it ends too early"));

    /* The loader itself would hand over half a picture, and allocate for any size. */
    Header header = parse_header (bytes);
    g_autoptr (FibPlane) grey = fib_samples_new_plane (&layout, header.width, header.height, error);
    if (!grey)
        return NULL;
    if (header.pixels_end > reading->size)
        return damaged (error, _ ("it ends too early"));

    g_autoptr (GdkPixbuf) pixbuf = load (reading, error);
    if (!pixbuf)
        return NULL;
    if (gdk_pixbuf_get_width (pixbuf) != grey->width || gdk_pixbuf_get_height (pixbuf) != grey->height)
        return damaged (error, _ ("pixels are missing"));

    layout.stride = gdk_pixbuf_get_n_channels (pixbuf);
    for (int y = 0; y < grey->height; y++) {
        const guint8 *row = gdk_pixbuf_read_pixels (pixbuf) + (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);
        fib_samples_to_grey (&layout, &row, grey->width, grey, 0, y);
    }

    FibSource *source = fib_source_new (reading->name, g_steal_pointer (&grey));
    source->bit_depth = (int) MIN (header.bits, 8);
    return source;
}
