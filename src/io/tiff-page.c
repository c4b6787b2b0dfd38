#include "io/tiff-page.h"

#include "base/error.h"
#include "io/samples.h"

#include <glib/gi18n.h>
#include <unistd.h>

/* A tile may be larger than its image, up to this side. Writers use 256 to 1024. */
#define MOST_SPARE_TILE_SIDE 4096

/* As libtiff requires. */
#define RGBA_MESSAGE_SIZE 1024

/* A block is a strip or a tile. */
typedef struct {
    FibTiffHandle *handle;
    FibSampleLayout layout;
    FibRaster *raster;
    guint64 shift;
    guint32 width, height, block_width, block_height;
    int samples;
    gboolean through_rgba; /* YCbCr, CMYK and Lab, which libtiff converts */
    gsize row_size;
    guint8 *block;
} Page;

static void
page_clear (Page *page)
{
    g_free (page->block);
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

    int count = 1 << page->layout.bits, divisor = palette_divisor (colours, count);
    page->raster->palette_size = count;
    page->raster->palette = g_malloc_n (count, sizeof *page->raster->palette);
    for (int i = 0; i < 3 * count; i++)
        page->raster->palette[i / 3][i % 3] = colours[i % 3][i / 3] / divisor;
    return TRUE;
}

/* TIFF requires the tag. Without it, a page is read as libtiff reads it. */
static int
usual_photometric (int samples, int compression)
{
    gboolean fax = compression == COMPRESSION_CCITTRLE || compression == COMPRESSION_CCITTFAX3 ||
                   compression == COMPRESSION_CCITTFAX4;
    return samples >= 3 ? PHOTOMETRIC_RGB : fax ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK;
}

static gboolean
ends_with_alpha (TIFF *tiff)
{
    guint16 count = 0, *meanings = NULL;

    return TIFFGetField (tiff, TIFFTAG_EXTRASAMPLES, &count, &meanings) && count > 0 &&
           meanings[count - 1] != EXTRASAMPLE_UNSPECIFIED;
}

static gboolean
read_layout (Page *page, FibTiffLevels levels, GError **error)
{
    TIFF *tiff = page->handle->tiff;
    int samples = short_field (tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    int format = short_field (tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    int compression = short_field (tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    int photometric = short_field (tiff, TIFFTAG_PHOTOMETRIC, usual_photometric (samples, compression));
    gboolean planar = short_field (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;

    if (!TIFFIsCODECConfigured (compression))
        return unsupported (error, _ ("compression"), compression);
    if (format < SAMPLEFORMAT_UINT || format > SAMPLEFORMAT_VOID)
        return unsupported (error, _ ("sample format"), format);
    if (samples < 1 || samples > FIB_MOST_CHANNELS || (photometric == PHOTOMETRIC_RGB && samples < 3))
        return unsupported (error, _ ("a channel count of"), samples);

    page->layout.bits = short_field (tiff, TIFFTAG_BITSPERSAMPLE, 1);
    page->layout.kind = format == SAMPLEFORMAT_IEEEFP ? FIB_SAMPLE_FLOAT
                        : format == SAMPLEFORMAT_INT  ? FIB_SAMPLE_SIGNED
                                                      : FIB_SAMPLE_UNSIGNED;
    if (levels == FIB_TIFF_OFFSET && page->layout.kind == FIB_SAMPLE_SIGNED)
        page->layout.kind = FIB_SAMPLE_OFFSET;
    page->layout.stride = planar ? 1 : samples;
    page->samples = samples;
    page->raster->alpha = samples > (photometric == PHOTOMETRIC_RGB ? 3 : 1) && ends_with_alpha (tiff);

    if (levels != FIB_TIFF_SHOWN &&
        (photometric == PHOTOMETRIC_MINISWHITE || photometric == PHOTOMETRIC_PALETTE))
        photometric = PHOTOMETRIC_MINISBLACK;
    switch (photometric) {
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_RGB:
        page->layout.inverted = photometric == PHOTOMETRIC_MINISWHITE;
        page->raster->colour = photometric == PHOTOMETRIC_RGB;
        return TRUE;
    case PHOTOMETRIC_PALETTE:
        page->layout.kind = FIB_SAMPLE_UNSIGNED;
        return read_palette (page, error);
    default:
        page->layout = (FibSampleLayout){ .bits = 8 };
        page->samples = 3;
        page->raster->colour = page->through_rgba = TRUE;
        page->raster->alpha = FALSE;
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
        page->block = g_try_malloc0_n (page->block_height, page->row_size);
    if (!page->block) {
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

    guint32 strip = TIFFComputeStrip (tiff, block.y, plane);
    if (page->shift == 0)
        return TIFFReadEncodedStrip (tiff, strip, bytes, size) == size;
    /* It is not compressed, so decoding only puts the bytes in order. */
    return pread (TIFFFileno (tiff), bytes, size,
                  (off_t) (TIFFGetStrileOffset (tiff, strip) + page->shift)) == size &&
           TIFFReadFromUserBuffer (tiff, strip, bytes, size, bytes, size);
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
decode_block (const Page *page, FibRect block)
{
    for (int plane = 0; plane < page->samples; plane += page->layout.stride) {
        if (!read_block (page, block, plane, page->block))
            return FALSE;
        for (int y = 0; y < block.height; y++)
            fib_samples_unpack (&page->layout, page->block + y * page->row_size, block.width,
                                page->raster->planes + plane, block.x, block.y + y);
    }
    return TRUE;
}

static gboolean
convert_block (const Page *page, TIFFRGBAImage *converter, FibRect block)
{
    const guint32 *pixel = (const guint32 *) page->block;

    converter->col_offset = block.x;
    converter->row_offset = block.y;
    if (!TIFFRGBAImageGet (converter, (guint32 *) page->block, block.width, block.height))
        return FALSE;
    for (int y = block.y; y < block.y + block.height; y++) {
        guint8 *red = fib_plane_row (page->raster->planes[0], y),
               *green = fib_plane_row (page->raster->planes[1], y),
               *blue = fib_plane_row (page->raster->planes[2], y);

        for (int x = block.x; x < block.x + block.width; x++, pixel++) {
            red[x] = TIFFGetR (*pixel);
            green[x] = TIFFGetG (*pixel);
            blue[x] = TIFFGetB (*pixel);
        }
    }
    return TRUE;
}

static gboolean
decode_blocks (const Page *page, TIFFRGBAImage *converter, GCancellable *cancellable, GError **error)
{
    FibRect block = { 0, 0, (int) page->block_width, (int) page->block_height };
    FibRect whole = fib_plane_rect (page->raster->planes[0]);

    if (!has_all_blocks (page->handle->tiff))
        return fib_tiff_handle_fail (page->handle, error);
    for (block.y = 0; block.y < whole.height; block.y += block.height) {
        for (block.x = 0; block.x < whole.width; block.x += block.width) {
            if (g_cancellable_set_error_if_cancelled (cancellable, error))
                return FALSE;

            FibRect part = fib_rect_intersect (block, whole);
            if (!(converter ? convert_block (page, converter, part) : decode_block (page, part)))
                return fib_tiff_handle_fail (page->handle, error);
        }
    }
    return TRUE;
}

static gboolean
decode (const Page *page, GCancellable *cancellable, GError **error)
{
    char message[RGBA_MESSAGE_SIZE];
    TIFFRGBAImage converter;

    if (!page->through_rgba)
        return decode_blocks (page, NULL, cancellable, error);
    if (!TIFFRGBAImageBegin (&converter, page->handle->tiff, TRUE, message))
        return fib_tiff_handle_fail (page->handle, error);

    /* Rows as they are stored, since libtiff can only mirror and not turn them. */
    converter.req_orientation = converter.orientation;
    gboolean decoded = decode_blocks (page, &converter, cancellable, error);
    TIFFRGBAImageEnd (&converter);
    return decoded;
}

gboolean
fib_tiff_page_read (FibTiffHandle *handle, const FibTiffDirectory *directory, FibTiffLevels levels,
                    GCancellable *cancellable, FibRaster *raster, GError **error)
{
    g_auto (Page) page = { .handle = handle, .raster = raster, .shift = directory->shift };

    if (!TIFFSetSubDirectory (handle->tiff, directory->offset))
        return fib_tiff_handle_fail (handle, error);
    TIFFGetField (handle->tiff, TIFFTAG_IMAGEWIDTH, &page.width);
    TIFFGetField (handle->tiff, TIFFTAG_IMAGELENGTH, &page.height);
    if (!read_layout (&page, levels, error) ||
        !fib_samples_new_planes (&page.layout, page.width, page.height, page.samples, raster, error) ||
        !allocate_blocks (&page, error) || !decode (&page, cancellable, error))
        return FALSE;
    for (int i = 0; i < raster->count; i++)
        fib_samples_make_finite (raster->planes[i]);
    return fib_raster_turn (raster, short_field (handle->tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT),
                            error);
}
