#include "base/error.h"
#include "io/readers.h"
#include "io/samples.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <png.h>
#include <unistd.h>

/* libpng leaves by longjmp, so all that must be freed lives here. */
typedef struct {
    int fd;
    GCancellable *cancellable;
    GError **error;
    png_structp png;
    png_infop info;
    guint8 *rows;
    FibRaster *raster;
} Decoder;

static void
report (png_structp png, const char *message)
{
    const Decoder *decoder = png_get_error_ptr (png);
    g_autofree char *detail = g_utf8_make_valid (message, -1);

    g_set_error (decoder->error, FIB_ERROR, FIB_ERROR_FILE, _ ("The PNG file is damaged or truncated (%s)"),
                 detail);
}

/* Warnings are about chunks that do not hold pixels. */
static void
on_warning (png_structp png, const char *message)
{
}

static void
on_error (png_structp png, const char *message)
{
    report (png, message);
    png_longjmp (png, 1);
}

static void
read_bytes (png_structp png, png_bytep bytes, size_t size)
{
    const Decoder *decoder = png_get_io_ptr (png);

    for (size_t done = 0; done < size;) {
        gssize got = read (decoder->fd, bytes + done, size - done);
        if (got <= 0)
            png_error (png, got == 0 ? _ ("it ends too early") : g_strerror (errno));
        done += got;
    }
}

static void
read_palette (png_structp png, png_infop info, FibRaster *raster)
{
    png_colorp colours = NULL;
    int count = 0;

    png_get_PLTE (png, info, &colours, &count);
    raster->palette_size = 1 << raster->bit_depth;
    raster->palette = g_malloc0_n (raster->palette_size, sizeof *raster->palette);
    for (int i = 0; i < MIN (count, raster->palette_size); i++) {
        raster->palette[i][0] = colours[i].red;
        raster->palette[i][1] = colours[i].green;
        raster->palette[i][2] = colours[i].blue;
    }
}

static gboolean
read_rows (Decoder *decoder, const FibSampleLayout *layout, int passes)
{
    const FibPlane *plane = decoder->raster->planes[0];
    gsize row_size = png_get_rowbytes (decoder->png, decoder->info);
    /* The passes of an interlaced file each add to every row. */
    int rows_kept = passes > 1 ? plane->height : 1;

    decoder->rows = g_try_malloc0_n (rows_kept, row_size);
    if (!decoder->rows) {
        g_set_error (decoder->error, FIB_ERROR, FIB_ERROR_LIMIT,
                     _ ("There is not enough memory for %d × %d pixels"), plane->width, plane->height);
        return FALSE;
    }
    for (int pass = 1; pass <= passes; pass++) {
        for (int y = 0; y < plane->height; y++) {
            guint8 *row = decoder->rows + (y % rows_kept) * row_size;

            if (g_cancellable_set_error_if_cancelled (decoder->cancellable, decoder->error))
                return FALSE;
            png_read_row (decoder->png, row, NULL);
            if (pass == passes)
                fib_samples_unpack (layout, row, plane->width, decoder->raster->planes, 0, y);
        }
    }
    return TRUE;
}

static gboolean
read_image (Decoder *decoder)
{
    png_structp png = decoder->png;

    png_set_read_fn (png, decoder, read_bytes);
    /* Our own limit is lower, and has the clearer message. */
    png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info (png, decoder->info);

    /* No gamma is applied, so levels stay the file's own. The planes come before libpng allocates its rows.
     */
    FibRaster *raster = decoder->raster;
    FibSampleLayout layout = { .bits = png_get_bit_depth (png, decoder->info),
                               .stride = png_get_channels (png, decoder->info) };
    if (!fib_samples_new_planes (&layout, png_get_image_width (png, decoder->info),
                                 png_get_image_height (png, decoder->info), layout.stride, raster,
                                 decoder->error))
        return FALSE;
    raster->bit_depth = layout.bits;
    raster->colour = layout.stride >= 3;
    raster->alpha = layout.stride % 2 == 0;
    if (png_get_color_type (png, decoder->info) == PNG_COLOR_TYPE_PALETTE)
        read_palette (png, decoder->info, raster);

    int passes = png_set_interlace_handling (png);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap (png);
    png_read_update_info (png, decoder->info);
    return read_rows (decoder, &layout, passes);
}

static gboolean
decode (Decoder *decoder)
{
    if (setjmp (png_jmpbuf (decoder->png)))
        return FALSE;
    return read_image (decoder);
}

gboolean
fib_png_read (const FibReading *reading, FibRaster *raster, GError **error)
{
    Decoder decoder = {
        .fd = reading->fd, .cancellable = reading->cancellable, .error = error, .raster = raster
    };

    decoder.png = png_create_read_struct (PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning);
    decoder.info = png_create_info_struct (decoder.png);
    g_assert (decoder.info);

    gboolean decoded = decode (&decoder);
    g_free (decoder.rows);
    png_destroy_read_struct (&decoder.png, &decoder.info, NULL);
    return decoded;
}
