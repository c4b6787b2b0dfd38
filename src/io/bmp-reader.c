/* Windows and OS/2 bitmaps. They are decoded here, since a desktop's loaders may run in a sandbox of their
 * own that ours cannot start. */

#include "base/error.h"
#include "io/readers.h"
#include "io/samples.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#define FILE_HEADER_SIZE 14
#define OS2_HEADER_SIZE 12
#define MASKS_AT 54
#define HEADERS_SIZE (MASKS_AT + 3 * 4)

/* Even with its row's end and the picture's. */
#define MOST_RUN_BYTES_A_PIXEL 8

typedef enum {
    COMPRESSION_NONE,
    COMPRESSION_RLE8,
    COMPRESSION_RLE4,
    COMPRESSION_MASKS,
    COMPRESSION_ALPHA_MASKS = 6,
} Compression;

/* What follows a count of 0 in a run. A greater number is that of the pixels that follow one by one. */
enum {
    RUN_END_OF_ROW,
    RUN_END_OF_PICTURE,
    RUN_JUMP,
};

typedef struct {
    guint32 width, height, bits, compression;
    gboolean downwards;
    guint32 masks[3]; /* of red, green and blue */
    guint64 palette_at, pixels_at;
    int entry_size;
} Header;

static guint32
number_at (const guint8 *bytes, gsize at, guint size)
{
    guint32 number = 0;

    while (size-- > 0)
        number = number << 8 | bytes[at + size];
    return number;
}

static Header
parse_header (const guint8 bytes[HEADERS_SIZE])
{
    static const guint32 five_bits[] = { 0x7c00, 0x03e0, 0x001f }, eight_bits[] = { 0xff0000, 0xff00, 0xff };
    guint64 size = number_at (bytes, FILE_HEADER_SIZE, 4);
    gboolean os2 = size == OS2_HEADER_SIZE;
    gint64 height = os2 ? (gint32) number_at (bytes, 20, 2) : (gint32) number_at (bytes, 22, 4);
    Header header = {
        .width = number_at (bytes, 18, os2 ? 2 : 4),
        .height = (guint32) llabs (height),
        .bits = number_at (bytes, os2 ? 24 : 28, 2),
        .compression = size < 20 ? COMPRESSION_NONE : number_at (bytes, 30, 4),
        .downwards = height < 0,
        .palette_at = FILE_HEADER_SIZE + size,
        .pixels_at = number_at (bytes, 10, 4),
        .entry_size = os2 ? 3 : 4,
    };
    gboolean masked =
        header.compression == COMPRESSION_MASKS || header.compression == COMPRESSION_ALPHA_MASKS;

    for (gsize c = 0; c < 3; c++)
        header.masks[c] = masked              ? number_at (bytes, MASKS_AT + 4 * c, 4)
                          : header.bits == 16 ? five_bits[c]
                                              : eight_bits[c];
    return header;
}

static gboolean
is_supported (const Header *header)
{
    guint bits = header->bits;

    switch (header->compression) {
    case COMPRESSION_NONE:
        return bits == 1 || bits == 2 || bits == 4 || bits == 8 || bits == 16 || bits == 24 || bits == 32;
    case COMPRESSION_RLE8:
        return bits == 8;
    case COMPRESSION_RLE4:
        return bits == 4;
    case COMPRESSION_MASKS:
    case COMPRESSION_ALPHA_MASKS:
        return (bits == 16 || bits == 32) && header->masks[0] && header->masks[1] && header->masks[2];
    default:
        return FALSE;
    }
}

static gboolean
damaged (GError **error, const char *detail)
{
    g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _ ("The BMP file is damaged or truncated (%s)"), detail);
    return FALSE;
}

static gboolean
read_at (const FibReading *reading, guint64 at, guint8 *bytes, gsize size, GError **error)
{
    if (g_cancellable_set_error_if_cancelled (reading->cancellable, error))
        return FALSE;
    for (gsize done = 0; done < size;) {
        gssize got = pread (reading->fd, bytes + done, size - done, (off_t) (at + done));
        if (got <= 0)
            return damaged (error, got == 0 ? _ ("it ends too early") : g_strerror (errno));
        done += got;
    }
    return TRUE;
}

/* It fills the room before the pixels, and may be shorter than the bits allow. */
static gboolean
read_palette (const FibReading *reading, const Header *header, FibRaster *raster, GError **error)
{
    guint8 bytes[256 * 4] = { 0 };
    gsize full = (gsize) header->entry_size << header->bits;

    if (header->pixels_at <= header->palette_at)
        return damaged (error, _ ("its palette is missing"));
    if (!read_at (reading, header->palette_at, bytes, MIN (full, header->pixels_at - header->palette_at),
                  error))
        return FALSE;
    raster->palette_size = 1 << header->bits;
    raster->palette = g_malloc_n (raster->palette_size, sizeof *raster->palette);
    for (int i = 0; i < raster->palette_size; i++)
        for (int c = 0; c < 3; c++)
            raster->palette[i][c] = bytes[i * header->entry_size + 2 - c];
    return TRUE;
}

static guint8 *
row_of (const Header *header, const FibPlane *plane, guint32 stored_row)
{
    return fib_plane_row (plane, (int) (header->downwards ? stored_row : header->height - 1 - stored_row));
}

static guint8
index_at (const guint8 *bytes, gsize index, guint bits)
{
    g_assert (bits <= 8);
    return bytes[index * bits / 8] >> (8 - bits - index * bits % 8) & ((1 << bits) - 1);
}

static void
unpack_colour (const guint8 *bytes, const Header *header, guint32 mask, guint8 *row)
{
    int shift = g_bit_nth_lsf (mask, -1);
    double scale = (double) G_MAXUINT8 / (mask >> shift);
    guint size = header->bits / 8;

    for (gsize x = 0; x < header->width; x++)
        row[x] = (guint8) (0.5 + scale * ((number_at (bytes, x * size, size) & mask) >> shift));
}

static gboolean
read_rows (const FibReading *reading, const Header *header, FibRaster *raster, GError **error)
{
    gsize size = ((gsize) header->width * header->bits + 31) / 32 * 4;
    g_autofree guint8 *bytes = g_malloc0 (size);

    for (guint32 y = 0; y < header->height; y++) {
        guint8 *indices = row_of (header, raster->planes[0], y);

        if (!read_at (reading, header->pixels_at + y * size, bytes, size, error))
            return FALSE;
        for (gsize x = 0; !raster->colour && x < header->width; x++)
            indices[x] = index_at (bytes, x, header->bits);
        for (int c = 0; raster->colour && c < 3; c++)
            unpack_colour (bytes, header, header->masks[c], row_of (header, raster->planes[c], y));
    }
    return TRUE;
}

/* FALSE if the bytes end before the picture does. Pixels that are jumped over keep the index 0, and those
 * beyond a row's end are padding. */
static gboolean
unpack_runs (const guint8 *bytes, gsize size, const Header *header, FibPlane *indices)
{
    guint bits = header->bits;
    guint64 x = 0, y = 0;

    for (gsize at = 0; y < header->height;) {
        if (at + 2 > size)
            return FALSE;

        guint count = bytes[at], code = bytes[at + 1];
        const guint8 *follows = bytes + at + 2;
        gboolean listed = count == 0 && code > RUN_JUMP, jumps = count == 0 && code == RUN_JUMP;

        at += 2 + (listed ? (code * bits + 15) / 16 * 2 : jumps ? 2 : 0);
        if (at > size)
            return FALSE;
        if (count == 0 && code == RUN_END_OF_PICTURE)
            break;
        if (count == 0 && !listed) {
            x = jumps ? x + follows[0] : 0;
            y += jumps ? follows[1] : 1;
        }
        for (guint i = 0; i < (listed ? code : count); i++, x++)
            if (x < header->width)
                row_of (header, indices, y)[x] =
                    listed ? index_at (follows, i, bits) : index_at (follows - 1, i % (8 / bits), bits);
    }
    return TRUE;
}

static gboolean
read_runs (const FibReading *reading, const Header *header, FibPlane *indices, GError **error)
{
    gsize size = MIN (reading->size - MIN (reading->size, header->pixels_at),
                      MOST_RUN_BYTES_A_PIXEL * fib_plane_count (indices));
    g_autofree guint8 *bytes = g_try_malloc0 (size + 1);

    if (!bytes) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_LIMIT, _ ("There is not enough memory for %d × %d pixels"),
                     indices->width, indices->height);
        return FALSE;
    }
    return read_at (reading, header->pixels_at, bytes, size, error) &&
           (unpack_runs (bytes, size, header, indices) || damaged (error, _ ("it ends too early")));
}

gboolean
fib_bmp_read (const FibReading *reading, FibRaster *raster, GError **error)
{
    guint8 bytes[HEADERS_SIZE] = { 0 };

    if (!read_at (reading, 0, bytes, CLAMP (reading->size, FILE_HEADER_SIZE + OS2_HEADER_SIZE, sizeof bytes),
                  error))
        return FALSE;

    Header header = parse_header (bytes);
    if (reading->size < MAX (header.palette_at, header.pixels_at))
        return damaged (error, _ ("it ends too early"));
    if (!is_supported (&header)) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _ ("This kind of %d-bit image is not supported"),
                     (int) header.bits);
        return FALSE;
    }
    raster->from_bitmap = TRUE;
    raster->colour = header.bits > 8;
    raster->bit_depth = (int) MIN (header.bits, 8);
    if (!fib_samples_new_planes (&(FibSampleLayout){ .bits = 8 }, header.width, header.height,
                                 raster->colour ? 3 : 1, raster, error) ||
        (header.bits <= 8 && !read_palette (reading, &header, raster, error)))
        return FALSE;
    if (header.compression == COMPRESSION_RLE8 || header.compression == COMPRESSION_RLE4)
        return read_runs (reading, &header, raster->planes[0], error);
    return read_rows (reading, &header, raster, error);
}
