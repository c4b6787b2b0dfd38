#include "base/error.h"
#include "io/orientation.h"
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
    FibPlane *grey;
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

static gboolean
read_image (Decoder *decoder)
{
    const FibSampleLayout layout = { .bits = 8, .stride = 1 };
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;

    jpeg_create_decompress (jpeg);
    jpeg_stdio_src (jpeg, decoder->file);
    jpeg_save_markers (jpeg, EXIF_MARKER, LONGEST_MARKER);
    jpeg_save_markers (jpeg, JPEG_COM, LONGEST_MARKER);
    jpeg_read_header (jpeg, TRUE);
    decoder->grey = fib_samples_new_plane (&layout, jpeg->image_width, jpeg->image_height, decoder->error);
    if (!decoder->grey)
        return FALSE;
    read_markers (decoder);

    /* JPEG's luma has the same weights as fib_grey_of_colour(). */
    jpeg->out_color_space = JCS_GRAYSCALE;
    jpeg_start_decompress (jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = fib_plane_row (decoder->grey, (int) jpeg->output_scanline);

        if (g_cancellable_set_error_if_cancelled (decoder->reading->cancellable, decoder->error))
            return FALSE;
        jpeg_read_scanlines (jpeg, &row, 1);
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

FibSource *
fib_jpeg_read (const FibReading *reading, GError **error)
{
    Decoder decoder = { .reading = reading, .error = error, .file = fdopen (dup (reading->fd), "rb") };

    if (!decoder.file) {
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, g_strerror (errno));
        return NULL;
    }
    decoder.jpeg.err = jpeg_std_error (&decoder.handlers);
    decoder.jpeg.client_data = &decoder;
    decoder.handlers.error_exit = on_error;
    decoder.handlers.emit_message = on_message;

    FibPlane *upright =
        decode (&decoder) ? fib_orientation_undo (decoder.grey, decoder.orientation, error) : NULL;
    g_clear_pointer (&decoder.grey, fib_plane_unref);
    jpeg_destroy_decompress (&decoder.jpeg);
    (void) fclose (decoder.file);
    return upright ? fib_source_new (reading->name, upright) : NULL;
}
