#include "io/refusal.h"
#include "io/tiff-writer.h"
#include "support/harness.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <tiffio.h>
#include <unistd.h>

#define WIDTH 37
#define HEIGHT 21
#define TILE 16
#define STRIP_ROWS 4

typedef struct {
    const char *name, *mode;
    int bits, photometric, samples, compression;
    gboolean tiled, planar;
    int palette_gain; /* from an 8-bit level to the colour map's */
} Variant;

static const Variant variants[] = {
    { "grey-8", "w", 8, PHOTOMETRIC_MINISBLACK, 1, COMPRESSION_NONE },
    { "grey-16-big-endian", "wb", 16, PHOTOMETRIC_MINISBLACK, 1, COMPRESSION_LZW },
    { "grey-16-tiles-bigtiff", "w8", 16, PHOTOMETRIC_MINISBLACK, 1, COMPRESSION_ADOBE_DEFLATE, TRUE },
    { "grey-alpha", "w", 8, PHOTOMETRIC_MINISBLACK, 2, COMPRESSION_NONE },
    { "grey-12", "w", 12, PHOTOMETRIC_MINISBLACK, 1, COMPRESSION_NONE },
    { "white-is-zero-1", "w", 1, PHOTOMETRIC_MINISWHITE, 1, COMPRESSION_CCITTFAX4 },
    { "white-is-zero-16", "w", 16, PHOTOMETRIC_MINISWHITE, 1, COMPRESSION_NONE },
    { "rgb-8", "w", 8, PHOTOMETRIC_RGB, 3, COMPRESSION_PACKBITS },
    { "rgba-16-tiles", "w", 16, PHOTOMETRIC_RGB, 4, COMPRESSION_NONE, TRUE },
    { "rgb-planar", "w", 8, PHOTOMETRIC_RGB, 3, COMPRESSION_LZW, FALSE, TRUE },
    { "palette-257", "w", 8, PHOTOMETRIC_PALETTE, 1, COMPRESSION_NONE, .palette_gain = 257 },
    { "palette-256", "w", 8, PHOTOMETRIC_PALETTE, 1, COMPRESSION_NONE, .palette_gain = 256 },
    { "palette-4-bits", "w", 4, PHOTOMETRIC_PALETTE, 1, COMPRESSION_NONE, TRUE, .palette_gain = 1 },
};

static guint32
sample_at (const Variant *variant, int x, int y, int channel)
{
    return (guint32) (x * 1237 + y * 4099 + channel * 20011) % (1U << variant->bits);
}

static int
palette_level (guint32 index)
{
    return (int) (index * 77 + 13) % 256;
}

static double
expected_grey (const Variant *v, int x, int y)
{
    switch (v->photometric) {
    case PHOTOMETRIC_MINISWHITE:
        return (1U << v->bits) - 1 - sample_at (v, x, y, 0);
    case PHOTOMETRIC_PALETTE:
        return palette_level (sample_at (v, x, y, 0));
    case PHOTOMETRIC_RGB:
        return 0.299 * sample_at (v, x, y, 0) + 0.587 * sample_at (v, x, y, 1) +
               0.114 * sample_at (v, x, y, 2);
    default:
        return sample_at (v, x, y, 0);
    }
}

static void
store (guint8 *row, int index, int bits, guint32 value)
{
    if (bits == 16)
        ((guint16 *) row)[index] = value;
    for (int b = 0; bits != 16 && b < bits; b++)
        row[(index * bits + b) / 8] |= (value >> (bits - 1 - b) & 1) << (7 - (index * bits + b) % 8);
}

static void
write_block (TIFF *tiff, const Variant *v, FibRect block, int plane)
{
    int samples = v->planar ? 1 : v->samples, row_size = fib_div_up (block.width * samples * v->bits, 8);
    int strip_size = row_size * MIN (block.height, HEIGHT - block.y);
    g_autofree guint8 *bytes = g_malloc0_n (block.height, row_size);

    for (int y = 0; y < block.height; y++) {
        for (int i = 0; i < block.width * samples; i++)
            store (bytes + y * row_size, i, v->bits,
                   sample_at (v, block.x + i / samples, block.y + y, plane + i % samples));
    }
    tmsize_t written =
        v->tiled ? TIFFWriteTile (tiff, bytes, block.x, block.y, 0, plane)
                 : TIFFWriteEncodedStrip (tiff, TIFFComputeStrip (tiff, block.y, plane), bytes, strip_size);
    g_assert_cmpint (written, >, 0);
}

static char *
write_variant (const Variant *v)
{
    /* The name has no extension: the content decides. */
    char *path = fib_test_path (v->name);
    TIFF *tiff = TIFFOpen (path, v->mode);
    FibRect block = { 0, 0, v->tiled ? TILE : WIDTH, v->tiled ? TILE : STRIP_ROWS };
    guint16 map[256];

    TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, WIDTH);
    TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, HEIGHT);
    TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, v->bits);
    TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, v->samples);
    TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, v->photometric);
    TIFFSetField (tiff, TIFFTAG_COMPRESSION, v->compression);
    TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, v->planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    TIFFSetField (tiff, v->tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, block.height);
    if (v->tiled)
        TIFFSetField (tiff, TIFFTAG_TILEWIDTH, TILE);
    for (int i = 0; i < 256; i++)
        map[i] = palette_level (i) * v->palette_gain;
    if (v->photometric == PHOTOMETRIC_PALETTE)
        TIFFSetField (tiff, TIFFTAG_COLORMAP, map, map, map);

    for (int plane = 0; plane < (v->planar ? v->samples : 1); plane++) {
        for (block.y = 0; block.y < HEIGHT; block.y += block.height) {
            for (block.x = 0; block.x < WIDTH; block.x += block.width)
                write_block (tiff, v, block, plane);
        }
    }
    TIFFClose (tiff);
    return path;
}

static void
test_variant (gconstpointer data)
{
    const Variant *variant = data;
    g_autoptr (GError) error = NULL;
    g_autofree char *path = write_variant (variant);
    g_autoptr (FibSource) source = fib_image_file_read (path, NULL, &error);
    g_autoptr (FibPlane) want = fib_plane_new (FIB_PIXEL_F32, WIDTH, HEIGHT);

    g_assert_no_error (error);
    g_assert_cmpstr (source->name, ==, variant->name);
    g_assert_cmpstr (source->path, ==, path);
    g_assert_cmpint (source->bit_depth, ==, variant->bits);
    g_assert_cmpint (source->grey->type, ==, variant->bits > 8 ? FIB_PIXEL_U16 : FIB_PIXEL_U8);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        fib_plane_set (want, i % WIDTH, i / WIDTH, expected_grey (variant, i % WIDTH, i / WIDTH));
    fib_test_assert_planes (source->grey, want, 0.51, variant->name);
}

static void
test_round_trip (void)
{
    static const double most[] = { G_MAXUINT8, G_MAXUINT16, G_MAXUINT32, -1000 };
    g_autofree char *path = fib_test_path ("round-trip.tif");
    g_autoptr (GRand) random = g_rand_new_with_seed (1);

    for (int type = FIB_PIXEL_U8; type <= FIB_PIXEL_F32; type++) {
        /* Tall enough for several strips. */
        g_autoptr (FibPlane) plane = fib_plane_new (type, 301, 1000);
        g_autoptr (GError) error = NULL;

        for (int i = 0; i < 301 * 1000; i++)
            fib_plane_set (plane, i % 301, i / 301, most[type] * g_rand_double (random));
        fib_tiff_write (path, plane, &error);
        g_assert_no_error (error);

        g_autoptr (FibSource) source = fib_image_file_read (path, NULL, &error);
        g_assert_no_error (error);
        g_assert_cmpint (source->grey->type, ==, type);
        fib_test_assert_planes (source->grey, plane, 0, "round trip");
    }
}

/* Uncompressed, with its directory before its pixels as instruments write it, so that it opens when cut. */
static char *
write_header (guint32 width, guint32 height, gsize pixel_bytes)
{
    const guint32 tags[][2] = {
        { TIFFTAG_IMAGEWIDTH, width }, { TIFFTAG_IMAGELENGTH, height },
        { TIFFTAG_BITSPERSAMPLE, 8 },  { TIFFTAG_PHOTOMETRIC, 1 },
        { TIFFTAG_STRIPOFFSETS, 128 }, { TIFFTAG_STRIPBYTECOUNTS, width * height },
    };
    const guint8 start[] = { 'I', 'I', 42, 0, 8, 0, 0, 0, G_N_ELEMENTS (tags), 0 };
    g_autofree guint8 *bytes = g_malloc0 (128 + pixel_bytes);
    char *path = fib_test_path ("header.tif");

    memcpy (bytes, start, sizeof start);
    for (gsize i = 0; i < G_N_ELEMENTS (tags); i++) {
        guint32 entry[] = { GUINT32_TO_LE (tags[i][0] | TIFF_LONG << 16), GUINT32_TO_LE (1),
                            GUINT32_TO_LE (tags[i][1]) };
        memcpy (bytes + sizeof start + i * sizeof entry, entry, sizeof entry);
    }
    g_assert_true (g_file_set_contents (path, (char *) bytes, (gssize) (128 + pixel_bytes), NULL));
    return path;
}

static void
test_truncated (void)
{
    g_autofree char *path = write_header (20, 10, 200);
    g_autoptr (FibSource) whole = fib_image_file_read (path, NULL, NULL);

    g_assert_nonnull (whole);
    for (int size = 128 + 199; size >= 4; size--) {
        g_assert_no_errno (truncate (path, size));
        assert_refused (path, FIB_ERROR_FILE, "truncated");
    }
}

static void
test_too_large (void)
{
    g_autofree char *path = write_header (60000, 60000, 10);
    assert_refused (path, FIB_ERROR_LIMIT, "60000 × 60000");
}

static void
test_not_an_image (void)
{
    g_autofree char *path = fib_test_path ("notes.tif");

    assert_refused (path, FIB_ERROR_FILE, "No such file");
    g_assert_no_errno (g_mkdir (path, 0700));
    assert_refused (path, FIB_ERROR_FILE, "folder");
    g_assert_no_errno (g_rmdir (path));
    g_assert_true (g_file_set_contents (path, "", -1, NULL));
    assert_refused (path, FIB_ERROR_FILE, "empty");
    g_assert_true (g_file_set_contents (path, "Birch, unbleached", -1, NULL));
    assert_refused (path, FIB_ERROR_FILE, "not a");
}

static void
test_cancelled (void)
{
    g_autofree char *path = write_variant (&variants[0]);
    g_autoptr (GCancellable) cancellable = g_cancellable_new ();
    g_autoptr (GError) error = NULL;

    g_cancellable_cancel (cancellable);
    g_assert_null (fib_image_file_read (path, cancellable, &error));
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS (variants); i++) {
        g_autofree char *name = g_strconcat ("/tiff/", variants[i].name, NULL);
        g_test_add_data_func (name, &variants[i], test_variant);
    }
    g_test_add_func ("/tiff/round-trip", test_round_trip);
    g_test_add_func ("/tiff/truncated", test_truncated);
    g_test_add_func ("/tiff/too-large", test_too_large);
    g_test_add_func ("/tiff/not-an-image", test_not_an_image);
    g_test_add_func ("/tiff/cancelled", test_cancelled);
    return fib_test_run ();
}
