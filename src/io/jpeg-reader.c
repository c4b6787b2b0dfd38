#include "base/error.h"
#include "io/readers.h"
#include "io/samples.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* After stdio.h, which they need. */
#include <jerror.h>
#include <jpeglib.h>

#define EXIF_MARKER (JPEG_APP0 + 1)
#define EXIF_ORIENTATION 274
#define LONGEST_MARKER 0xffff

/* libjpeg leaves by longjmp, so all that must be freed lives here. */
typedef struct {
    const FibReading *reading;
    GError **error;
    FILE *file;
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr handlers;
    jmp_buf exit;
    FibRaster *raster;
    guint8 *row;
    int orientation;
} Decoder;

static void
on_error (j_common_ptr jpeg)
{
    Decoder *decoder = jpeg->client_data;
    char detail[JMSG_LENGTH_MAX];

    jpeg->err->format_message (jpeg, detail);
    g_set_error (decoder->error, FIB_ERROR, FIB_ERROR_FILE,
                 _ ("The JPEG file is damaged, truncated or of an unknown kind (%s)"), detail);
    longjmp (decoder->exit, 1);
}

/* libjpeg only warns of missing or corrupt pixels, and makes up the rest of the picture. */
static void
on_message (j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;

    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM)
        on_error (jpeg);
}

static gsize
exif_number (const guint8 *tiff, gsize at, int size)
{
    gsize number = 0;

    for (int i = 0; i < size; i++)
        number = number << 8 | tiff[at + (tiff[0] == 'M' ? i : size - 1 - i)];
    return number;
}

/* Exif is a TIFF header and directory after six bytes of its own. 0 if it gives no orientation. */
static int
exif_orientation (const guint8 *marker, gsize length)
{
    static const char start[] = "Exif\0";
    const gsize header_size = 8, entry_size = 12, value_at = 8;

    if (length < sizeof start + header_size || memcmp (marker, start, sizeof start) != 0)
        return 0;

    const guint8 *tiff = marker + sizeof start;
    gsize size = length - sizeof start, directory = exif_number (tiff, 4, 4);
    gsize entries = directory <= size - 2 ? exif_number (tiff, directory, 2) : 0;

    for (gsize at = directory + 2; entries > 0 && at + entry_size <= size; at += entry_size, entries--)
        if (exif_number (tiff, at, 2) == EXIF_ORIENTATION)
            return (int) exif_number (tiff, at + value_at, 2);
    return 0;
}

static void
read_markers (Decoder *decoder)
{
    for (jpeg_saved_marker_ptr marker = decoder->jpeg.marker_list; marker; marker = marker->next) {
        if (marker->marker == EXIF_MARKER && decoder->orientation == 0)
            decoder->orientation = exif_orientation (marker->data, marker->data_length);
        fib_metadata_add (decoder->reading->metadata, marker->data, marker->data_length);
    }
}

/* In place, to red, green and blue. Adobe's programs store the light that an ink leaves, and others the ink.
 */
static void
inks_to_colours (guint8 *row, gsize width, gboolean adobe)
{
    guint8 flip = adobe ? 0 : G_MAXUINT8;

    for (gsize x = 0; x < width; x++) {
        int light = row[4 * x + 3] ^ flip;
        for (gsize c = 0; c < 3; c++)
            row[3 * x + c] = ((row[4 * x + c] ^ flip) * light + G_MAXUINT8 / 2) / G_MAXUINT8;
    }
}

static gboolean
read_image (Decoder *decoder)
{
    FibRaster *raster = decoder->raster;
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;

    jpeg_create_decompress (jpeg);
    jpeg_stdio_src (jpeg, decoder->file);
    jpeg_save_markers (jpeg, EXIF_MARKER, LONGEST_MARKER);
    jpeg_save_markers (jpeg, JPEG_COM, LONGEST_MARKER);
    jpeg_read_header (jpeg, TRUE);
    raster->colour = jpeg->num_components > 1;
    raster->bit_depth = 8;

    FibSampleLayout layout = { .bits = 8, .stride = raster->colour ? 3 : 1 };
    if (!fib_samples_new_planes (&layout, jpeg->image_width, jpeg->image_height, layout.stride, raster,
                                 decoder->error))
        return FALSE;
    read_markers (decoder);

    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : raster->colour ? JCS_RGB : JCS_GRAYSCALE;
    jpeg_start_decompress (jpeg);
    decoder->row = g_malloc0_n (jpeg->output_width, jpeg->output_components);
    while (jpeg->output_scanline < jpeg->output_height) {
        int y = (int) jpeg->output_scanline;

        if (g_cancellable_set_error_if_cancelled (decoder->reading->cancellable, decoder->error))
            return FALSE;
        jpeg_read_scanlines (jpeg, &decoder->row, 1);
        if (jpeg->out_color_space == JCS_CMYK)
            inks_to_colours (decoder->row, jpeg->output_width, jpeg->saw_Adobe_marker);
        fib_samples_unpack (&layout, decoder->row, (int) jpeg->output_width, raster->planes, 0, y);
    }
    return TRUE;
}

static gboolean
decode (Decoder *decoder)
{
    if (setjmp (decoder->exit))
        return FALSE;
    return read_image (decoder);
}

gboolean
fib_jpeg_read (const FibReading *reading, FibRaster *raster, GError **error)
{
    Decoder decoder = {
        .reading = reading, .raster = raster, .error = error, .file = fdopen (dup (reading->fd), "rb")
    };

    if (!decoder.file) {
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, g_strerror (errno));
        return FALSE;
    }
    decoder.jpeg.err = jpeg_std_error (&decoder.handlers);
    decoder.jpeg.client_data = &decoder;
    decoder.handlers.error_exit = on_error;
    decoder.handlers.emit_message = on_message;

    gboolean decoded = decode (&decoder);
    g_free (decoder.row);
    jpeg_destroy_decompress (&decoder.jpeg);
    (void) fclose (decoder.file);
    return decoded && fib_raster_turn (raster, decoder.orientation, error);
}
