#include "io/tiff-page.h"

#include "base/error.h"
#include "io/orientation.h"
#include "io/samples.h"

#include <glib/gi18n.h>

/* Colour, alpha and a few more channels; it bounds the size of a block. */
#define MOST_SAMPLES 16

/* A tile may be larger than its image, up to this side. Writers use 256 to 1024. */
#define MOST_SPARE_TILE_SIDE 4096

/* As libtiff requires. */
#define RGBA_MESSAGE_SIZE 1024

/* A block is a strip or a tile. */
typedef struct {
    FibTiffHandle *handle;
    FibSampleLayout layout;
    guint16 *palette;
    guint32 width, height, block_width, block_height;
    int planes;            /* blocks that hold one pixel's colour: 1, or 3 for planar RGB */
    gboolean through_rgba; /* YCbCr, CMYK and Lab, which libtiff converts */
    gsize row_size;
    guint8 *blocks;
} Page;

static void
page_clear (Page *page)
{
    g_free (page->palette);
    g_free (page->blocks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Page, page_clear)

static int
short_field (TIFF *tiff, guint32 tag, guint16 fallback)
{
    guint16 value = fallback;
    TIFFGetField (tiff, tag, &value);
    return value;
}

static gboolean
unsupported (GError **error, const char *feature, int value)
{
    /* Translators: such as "compression 9". */
    g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _ ("TIFF files with %s %d are not supported"), feature,
                 value);
    return FALSE;
}

/* A colour map has 16 bits, but most hold 8-bit levels: times 257, times 256, or as they are. */
static int
palette_divisor (guint16 *const colours[3], int count)
{
    static const int divisors[] = { 257, 256 };

    for (gsize d = 0; d < G_N_ELEMENTS (divisors); d++) {
        gboolean divides = TRUE;
        for (int i = 0; divides && i < 3 * count; i++)
            divides = colours[i % 3][i / 3] % divisors[d] == 0;
        if (divides)
            return divisors[d];
    }
    return 1;
}

static gboolean
read_palette (Page *page, GError **error)
{
    guint16 *colours[3] = { NULL };

    if (page->layout.bits > 16)
        return unsupported (error, _ ("a palette of depth"), page->layout.bits);
    if (!TIFFGetField (page->handle->tiff, TIFFTAG_COLORMAP, &colours[0], &colours[1], &colours[2]))
        return fib_tiff_handle_fail (page->handle, error);

    int count = 1 << page->layout.bits, divisor = palette_divisor (colours, count), highest = 0;
    page->palette = g_new (guint16, count);
    for (int i = 0; i < count; i++) {
        page->palette[i] =
            lround (fib_grey_of_colour (colours[0][i], colours[1][i], colours[2][i]) / divisor);
        highest = MAX (highest, page->palette[i]);
    }
    page->layout.palette = page->palette;
    page->layout.palette_bits = highest > G_MAXUINT8 ? 16 : 8;
    return TRUE;
}

static gboolean
read_layout (Page *page, FibTiffLevels levels, GError **error)
{
    TIFF *tiff = page->handle->tiff;
    int samples = short_field (tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    int format = short_field (tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    int compression = short_field (tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    /* TIFF requires the tag. Readers differ over grey without it; Pillow and tifffile take it for 0. */
    int photometric =
        short_field (tiff, TIFFTAG_PHOTOMETRIC, samples >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISWHITE);
    gboolean planar = short_field (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;

    if (!TIFFIsCODECConfigured (compression))
        return unsupported (error, _ ("compression"), compression);
    if (format < SAMPLEFORMAT_UINT || format > SAMPLEFORMAT_VOID)
        return unsupported (error, _ ("sample format"), format);
    if (samples > MOST_SAMPLES || (photometric == PHOTOMETRIC_RGB && samples < 3))
        return unsupported (error, _ ("a channel count of"), samples);

    page->layout.bits = short_field (tiff, TIFFTAG_BITSPERSAMPLE, 1);
    page->layout.kind = format == SAMPLEFORMAT_IEEEFP ? FIB_SAMPLE_FLOAT
                        : format == SAMPLEFORMAT_INT  ? FIB_SAMPLE_SIGNED
                                                      : FIB_SAMPLE_UNSIGNED;
    if (levels == FIB_TIFF_OFFSET && page->layout.kind == FIB_SAMPLE_SIGNED)
        page->layout.kind = FIB_SAMPLE_OFFSET;
    page->layout.interleaved = !planar;
    page->layout.stride = planar ? 1 : samples;
    page->planes = planar && photometric == PHOTOMETRIC_RGB ? 3 : 1;

    if (levels != FIB_TIFF_GREY &&
        (photometric == PHOTOMETRIC_MINISWHITE || photometric == PHOTOMETRIC_PALETTE))
        photometric = PHOTOMETRIC_MINISBLACK;
    switch (photometric) {
    case PHOTOMETRIC_MINISBLACK:
        page->layout.model = FIB_COLOUR_BLACK_IS_ZERO;
        return TRUE;
    case PHOTOMETRIC_MINISWHITE:
        page->layout.model = FIB_COLOUR_WHITE_IS_ZERO;
        return TRUE;
    case PHOTOMETRIC_RGB:
        page->layout.model = FIB_COLOUR_RGB;
        return TRUE;
    case PHOTOMETRIC_PALETTE:
        page->layout.model = FIB_COLOUR_PALETTE;
        page->layout.kind = FIB_SAMPLE_UNSIGNED;
        return read_palette (page, error);
    default:
        page->layout = (FibSampleLayout){ .bits = 8 };
        page->through_rgba = TRUE;
        return TIFFRGBAImageOK (tiff, (char[RGBA_MESSAGE_SIZE]){ 0 }) ||
               unsupported (error, _ ("colour model"), photometric);
    }
}

static gboolean
tile_side_is_sane (guint32 side, guint32 image_side)
{
    /* Sides are rounded up to a multiple of 16. */
    return side > 0 && side <= MAX (image_side + 15, MOST_SPARE_TILE_SIDE);
}

static gboolean
allocate_blocks (Page *page, GError **error)
{
    TIFF *tiff = page->handle->tiff;

    if (TIFFIsTiled (tiff)) {
        TIFFGetField (tiff, TIFFTAG_TILEWIDTH, &page->block_width);
        TIFFGetField (tiff, TIFFTAG_TILELENGTH, &page->block_height);
        page->row_size = TIFFTileRowSize64 (tiff);
    } else {
        TIFFGetFieldDefaulted (tiff, TIFFTAG_ROWSPERSTRIP, &page->block_height);
        page->block_width = page->width;
        page->block_height = MIN (page->block_height, page->height);
        page->row_size = TIFFScanlineSize64 (tiff);
    }

    if (page->through_rgba)
        page->row_size = page->block_width * sizeof (guint32);
    if (page->row_size > 0 && tile_side_is_sane (page->block_width, page->width) &&
        tile_side_is_sane (page->block_height, page->height))
        page->blocks = g_try_malloc0_n ((gsize) page->planes * page->block_height, page->row_size);
    if (!page->blocks) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_LIMIT, _ ("Its blocks of %u × %u pixels are too large"),
                     page->block_width, page->block_height);
        return FALSE;
    }
    return TRUE;
}

static gboolean
read_block (const Page *page, FibRect block, int plane, guint8 *bytes)
{
    TIFF *tiff = page->handle->tiff;
    tmsize_t size =
        (tmsize_t) page->row_size * (TIFFIsTiled (tiff) ? (int) page->block_height : block.height);

    if (TIFFIsTiled (tiff))
        return TIFFReadEncodedTile (tiff, TIFFComputeTile (tiff, block.x, block.y, 0, plane), bytes, size) ==
               size;
    return TIFFReadEncodedStrip (tiff, TIFFComputeStrip (tiff, block.y, plane), bytes, size) == size;
}

/* libtiff reads an uncompressed block that has no place in the file from the file's first bytes. */
static gboolean
has_all_blocks (TIFF *tiff)
{
    guint32 count = TIFFIsTiled (tiff) ? TIFFNumberOfTiles (tiff) : TIFFNumberOfStrips (tiff);

    for (guint32 i = 0; i < count; i++) {
        if (TIFFGetStrileOffset (tiff, i) == 0 || TIFFGetStrileByteCount (tiff, i) == 0)
            return FALSE;
    }
    return TRUE;
}

static gboolean
decode_block (const Page *page, FibRect block, FibPlane *grey)
{
    gsize block_size = page->row_size * page->block_height;

    for (int plane = 0; plane < page->planes; plane++) {
        if (!read_block (page, block, plane, page->blocks + plane * block_size))
            return FALSE;
    }
    for (int y = 0; y < block.height; y++) {
        const guint8 *rows[3] = { NULL };
        for (int plane = 0; plane < page->planes; plane++)
            rows[plane] = page->blocks + plane * block_size + y * page->row_size;
        fib_samples_to_grey (&page->layout, rows, block.width, grey, block.x, block.y + y);
    }
    return TRUE;
}

static gboolean
convert_block (const Page *page, TIFFRGBAImage *converter, FibRect block, FibPlane *grey)
{
    const guint32 *pixel = (const guint32 *) page->blocks;

    converter->col_offset = block.x;
    converter->row_offset = block.y;
    if (!TIFFRGBAImageGet (converter, (guint32 *) page->blocks, block.width, block.height))
        return FALSE;
    for (int y = block.y; y < block.y + block.height; y++)
        for (int x = block.x; x < block.x + block.width; x++, pixel++)
            fib_plane_set (grey, x, y,
                           fib_grey_of_colour (TIFFGetR (*pixel), TIFFGetG (*pixel), TIFFGetB (*pixel)));
    return TRUE;
}

static gboolean
decode_blocks (const Page *page, TIFFRGBAImage *converter, FibPlane *grey, GCancellable *cancellable,
               GError **error)
{
    FibRect block = { 0, 0, (int) page->block_width, (int) page->block_height };

    if (!has_all_blocks (page->handle->tiff))
        return fib_tiff_handle_fail (page->handle, error);
    for (block.y = 0; block.y < grey->height; block.y += block.height) {
        for (block.x = 0; block.x < grey->width; block.x += block.width) {
            if (g_cancellable_set_error_if_cancelled (cancellable, error))
                return FALSE;

            FibRect part = fib_rect_intersect (block, fib_plane_rect (grey));
            if (!(converter ? convert_block (page, converter, part, grey) : decode_block (page, part, grey)))
                return fib_tiff_handle_fail (page->handle, error);
        }
    }
    return TRUE;
}

static gboolean
decode (const Page *page, FibPlane *grey, GCancellable *cancellable, GError **error)
{
    char message[RGBA_MESSAGE_SIZE];
    TIFFRGBAImage converter;

    if (!page->through_rgba)
        return decode_blocks (page, NULL, grey, cancellable, error);
    if (!TIFFRGBAImageBegin (&converter, page->handle->tiff, TRUE, message))
        return fib_tiff_handle_fail (page->handle, error);

    /* Rows as they are stored, since libtiff can only mirror and not turn them. */
    converter.req_orientation = converter.orientation;
    gboolean decoded = decode_blocks (page, &converter, grey, cancellable, error);
    TIFFRGBAImageEnd (&converter);
    return decoded;
}

FibPlane *
fib_tiff_page_read (FibTiffHandle *handle, FibTiffLevels levels, GCancellable *cancellable, GError **error)
{
    g_auto (Page) page = { .handle = handle };

    TIFFGetField (handle->tiff, TIFFTAG_IMAGEWIDTH, &page.width);
    TIFFGetField (handle->tiff, TIFFTAG_IMAGELENGTH, &page.height);
    if (!read_layout (&page, levels, error))
        return NULL;

    g_autoptr (FibPlane) grey = fib_samples_new_plane (&page.layout, page.width, page.height, error);
    if (!grey || !allocate_blocks (&page, error) || !decode (&page, grey, cancellable, error))
        return NULL;
    fib_samples_make_finite (grey);
    return fib_orientation_undo (grey, short_field (handle->tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT),
                                 error);
}
