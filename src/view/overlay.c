#include "view/overlay.h"

#include "base/atomic-file.h"
#include "view/renderer.h"

#include <errno.h>
#include <png.h>
#include <string.h>

/* The picture is drawn in bands, each in pieces, so that a mosaic needs no more memory than one field. */
#define BAND_ROWS 2048
#define PIECE_COLUMNS 4096

typedef struct {
    FibGpu *gpu;
    const FibPicture *picture;
    FibAtomicFile *file;
    GPtrArray *pieces; /* the frames of one band */
    guint32 *row;
    GError *error;
} Sink;

static void
on_write (png_structp png, png_bytep bytes, size_t size)
{
    Sink *sink = png_get_io_ptr (png);
    if (!fib_atomic_file_append (sink->file, bytes, size, &sink->error))
        png_longjmp (png, 1);
}

static gboolean
draw_band (Sink *sink, int top)
{
    const FibPicture *picture = sink->picture;

    g_ptr_array_set_size (sink->pieces, 0);
    for (int left = 0; left < picture->width; left += PIECE_COLUMNS) {
        FibViewScene scene = {
            .settings = fib_view_settings_default (),
            .viewport = { .origin = { left, top },
                          .zoom = 1,
                          .width = MIN (PIECE_COLUMNS, picture->width - left),
                          .height = MIN (BAND_ROWS, picture->height - top),
                          .scale = 1 },
        };
        cairo_surface_t *frame = fib_render (sink->gpu, picture, &scene, &sink->error);
        if (!frame)
            return FALSE;
        g_ptr_array_add (sink->pieces, frame);
    }
    return TRUE;
}

static png_bytep
gather_row (const Sink *sink, int y)
{
    for (gsize i = 0; i < sink->pieces->len; i++) {
        gsize stride = cairo_image_surface_get_stride (sink->pieces->pdata[i]);
        memcpy (sink->row + i * PIECE_COLUMNS,
                cairo_image_surface_get_data (sink->pieces->pdata[i]) + y * stride, stride);
    }
    return (png_bytep) sink->row;
}

static gboolean
encode (png_structp png, png_infop info, Sink *sink)
{
    /* Noise hardly compresses, so trying harder would cost several times the analysis and save little. */
    png_set_compression_level (png, 1);
    png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_buffer_size (png, 1 << 18);
    png_set_IHDR (png, info, sink->picture->width, sink->picture->height, 8, PNG_COLOR_TYPE_RGB,
                  PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_write_info (png, info);
    png_set_filler (png, 0, G_BYTE_ORDER == G_BIG_ENDIAN ? PNG_FILLER_BEFORE : PNG_FILLER_AFTER);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_bgr (png);
    for (int y = 0; y < sink->picture->height; y++) {
        if (y % BAND_ROWS == 0 && !draw_band (sink, y))
            return FALSE;
        png_write_row (png, gather_row (sink, y % BAND_ROWS));
    }
    png_write_end (png, NULL);
    return TRUE;
}

static gboolean
try_encode (png_structp png, png_infop info, Sink *sink)
{
    if (setjmp (png_jmpbuf (png)))
        return FALSE;
    png_set_write_fn (png, sink, on_write, NULL);
    return encode (png, info, sink);
}

gboolean
fib_overlay_write_png (FibGpu *gpu, const FibPicture *picture, const char *path, GError **error)
{
    g_autoptr (FibAtomicFile) file = fib_atomic_file_new (path, error);
    if (!file)
        return FALSE;

    g_autoptr (GPtrArray) pieces = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
    g_autofree guint32 *row = g_new (guint32, picture->width);
    Sink sink = { gpu, picture, file, pieces, row };
    png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct (png);
    gboolean encoded = info && try_encode (png, info, &sink);

    png_destroy_write_struct (&png, &info);
    if (encoded)
        return fib_atomic_file_commit (file, FIB_COMMIT_QUICK, error);
    if (!sink.error)
        return fib_atomic_file_fail (file, ENOMEM, error);
    g_propagate_error (error, sink.error);
    return FALSE;
}
