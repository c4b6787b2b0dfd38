#include "view/overlay.h"

#include "base/atomic-file.h"
#include "view/renderer.h"

#include <errno.h>
#include <png.h>

typedef struct {
    FibAtomicFile *file;
    GError *error;
} Sink;

static void
on_write (png_structp png, png_bytep bytes, size_t size)
{
    Sink *sink = png_get_io_ptr (png);
    if (!fib_atomic_file_append (sink->file, bytes, size, &sink->error))
        png_longjmp (png, 1);
}

static void
encode (png_structp png, png_infop info, cairo_surface_t *frame)
{
    int width = cairo_image_surface_get_width (frame), height = cairo_image_surface_get_height (frame);
    const guint8 *pixels = cairo_image_surface_get_data (frame);

    /* Noise hardly compresses, so trying harder would cost several times the analysis and save little. */
    png_set_compression_level (png, 1);
    png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_buffer_size (png, 1 << 18);
    png_set_IHDR (png, info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                  PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_write_info (png, info);
    png_set_filler (png, 0, G_BYTE_ORDER == G_BIG_ENDIAN ? PNG_FILLER_BEFORE : PNG_FILLER_AFTER);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_bgr (png);
    for (int y = 0; y < height; y++)
        png_write_row (png, pixels + (gsize) y * cairo_image_surface_get_stride (frame));
    png_write_end (png, NULL);
}

static gboolean
try_encode (png_structp png, png_infop info, cairo_surface_t *frame, Sink *sink)
{
    if (setjmp (png_jmpbuf (png)))
        return FALSE;
    png_set_write_fn (png, sink, on_write, NULL);
    encode (png, info, frame);
    return TRUE;
}

static gboolean
write_frame (cairo_surface_t *frame, const char *path, GError **error)
{
    g_autoptr (FibAtomicFile) file = fib_atomic_file_new (path, error);
    if (!file)
        return FALSE;

    Sink sink = { file };
    png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct (png);
    gboolean encoded = info && try_encode (png, info, frame, &sink);

    png_destroy_write_struct (&png, &info);
    if (encoded)
        return fib_atomic_file_commit (file, FIB_COMMIT_QUICK, error);
    if (!sink.error)
        return fib_atomic_file_fail (file, ENOMEM, error);
    g_propagate_error (error, sink.error);
    return FALSE;
}

gboolean
fib_overlay_write_png (FibGpu *gpu, const FibPicture *picture, const char *path, GError **error)
{
    FibViewScene scene = {
        .settings = fib_view_settings_default (),
        .viewport = { .zoom = 1,
                      .width = picture->original->width,
                      .height = picture->original->height,
                      .scale = 1 },
    };
    cairo_surface_t *frame = fib_render (gpu, picture, &scene, error);
    if (!frame)
        return FALSE;

    gboolean written = write_frame (frame, path, error);
    cairo_surface_destroy (frame);
    return written;
}
