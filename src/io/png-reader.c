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
    gboolean indices;
    GCancellable *cancellable;
    GError **error;
    png_structp png;
    png_infop info;
    guint8 *rows;
    FibPlane *grey;
    int bit_depth;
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

/* Asks for samples as FibSampleLayout describes them; no gamma is applied, so levels stay the file's own. */
static FibSampleLayout
choose_layout (png_structp png, png_infop info, gboolean indices)
{
    if (png_get_color_type (png, info) == PNG_COLOR_TYPE_PALETTE && !indices)
        png_set_palette_to_rgb (png);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap (png);
    png_read_update_info (png, info);

    gboolean has_colour = png_get_channels (png, info) >= 3;
    return (FibSampleLayout){ .model = has_colour ? FIB_COLOUR_RGB : FIB_COLOUR_BLACK_IS_ZERO,
                              .bits = png_get_bit_depth (png, info),
                              .stride = png_get_channels (png, info),
                              .interleaved = TRUE };
}

static gboolean
read_rows (Decoder *decoder, const FibSampleLayout *layout, int passes)
{
    FibPlane *grey = decoder->grey;
    gsize row_size = png_get_rowbytes (decoder->png, decoder->info);
    /* The passes of an interlaced file each add to every row. */
    int rows_kept = passes > 1 ? grey->height : 1;

    decoder->rows = g_try_malloc0_n (rows_kept, row_size);
    if (!decoder->rows) {
        g_set_error (decoder->error, FIB_ERROR, FIB_ERROR_LIMIT,
                     _ ("There is not enough memory for %d × %d pixels"), grey->width, grey->height);
        return FALSE;
    }
    for (int pass = 1; pass <= passes; pass++) {
        for (int y = 0; y < grey->height; y++) {
            guint8 *row = decoder->rows + (y % rows_kept) * row_size;

            if (g_cancellable_set_error_if_cancelled (decoder->cancellable, decoder->error))
                return FALSE;
            png_read_row (decoder->png, row, NULL);
            if (pass == passes)
                fib_samples_to_grey (layout, (const guint8 *[]){ row }, grey->width, grey, 0, y);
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
    decoder->bit_depth = png_get_bit_depth (png, decoder->info);

    /* The plane comes first, because libpng allocates its rows when the layout is chosen. */
    FibSampleLayout depth = { .bits = decoder->bit_depth };
    decoder->grey = fib_samples_new_plane (&depth, png_get_image_width (png, decoder->info),
                                           png_get_image_height (png, decoder->info), decoder->error);
    if (!decoder->grey)
        return FALSE;

    int passes = png_set_interlace_handling (png);
    FibSampleLayout layout = choose_layout (png, decoder->info, decoder->indices);
    return read_rows (decoder, &layout, passes);
}

static gboolean
decode (Decoder *decoder)
{
    if (setjmp (png_jmpbuf (decoder->png)))
        return FALSE;
    return read_image (decoder);
}

FibSource *
fib_png_read (const FibReading *reading, GError **error)
{
    Decoder decoder = {
        .fd = reading->fd, .indices = reading->indices, .cancellable = reading->cancellable, .error = error
    };
    FibSource *source = NULL;

    decoder.png = png_create_read_struct (PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning);
    decoder.info = png_create_info_struct (decoder.png);
    g_assert (decoder.info);
    if (decode (&decoder)) {
        source = fib_source_new (reading->name, g_steal_pointer (&decoder.grey));
        source->bit_depth = decoder.bit_depth;
    }

    g_clear_pointer (&decoder.grey, fib_plane_unref);
    g_free (decoder.rows);
    png_destroy_read_struct (&decoder.png, &decoder.info, NULL);
    return source;
}
