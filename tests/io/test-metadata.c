#include "io/image-file.h"
#include "io/metadata.h"
#include "support/harness.h"

#include <glib/gstdio.h>
#include <string.h>
#include <tiffio.h>
#include <unistd.h>

#define WIDTH 64
#define HEIGHT 48
#define SIDECAR 0

#define FEI_START "[EScan]\nPixelWidth=9e-6\n[Scan]\n"
#define FEI_IMAGE "[Image]\nResolutionX=64\nResolutionY=40\n[PrivateFei]\nDatabarHeight=0\n"
#define ZEISS_START "0\r\n0\r\n0\r\n1.562549e-008\r\nAP_PIXEL_SIZE\r\nPixel Size = 15.63 nm\r\n"
#define HITACHI "[SemImageFile]\nImageName=pr\u00f8ve.tif\nDataSize=64x48\nPixelSize=250.5\n"
#define JEOL "$CM_MAG 400\n$CM_FULL_SIZE 64 42\n$$SM_MICRON_BAR 40\n$$SM_MICRON_MARKER 10um\n"

typedef struct {
    const char *name;
    guint32 tag;
    const char *text;
    double dpi, um;
    int bar_rows;
    const char *said; /* part of the scale's source, or of the warning if there is no scale */
} Case;

static const Case cases[] = {
    { "fei", 34682, FEI_START "PixelWidth=2.5e-007\nPixelHeight=2.5e-007\n" FEI_IMAGE, 96, 0.25, 8, "FEI" },
    { "fei-field", 34682, FEI_START "PixelWidth=\nHorFieldsize=1.6e-5\n" FEI_IMAGE, 0, 0.25, 8, "HorField" },
    { "fei-oblong", 34682, FEI_START "PixelWidth=2e-7\nPixelHeight=3e-7\n" FEI_IMAGE, 0, 0, 8, "not square" },
    { "fei-resized", 34682, FEI_START "PixelWidth=2e-7\nResolutionX=128\nResolutionY=40", 0, 0, 0,
      "resized" },
    { "fei-not-a-number", 34682, FEI_START "PixelWidth=1.#INF\n" FEI_IMAGE, 0, 0, 8, "No usable" },
    { "fei-garbled", 34682, "\x81\x02zzz", 0, 0, 0, "damaged" },
    { "zeiss", 34118, ZEISS_START "Image Pixel Size = 250.0 nm\r\n", 1, 0.25000784, 0, "Image Pixel Size" },
    { "zeiss-width", 34118, ZEISS_START "Width = 32.00 \xb5m\r\n", 1, 0.5, 0, "Zeiss" },
    { "zeiss-resized", 34118, ZEISS_START "Image Pixel Size = 15.63 nm\r\n", 1, 0, 0, "1024 pixels wide" },
    { "tescan", 50431, "\xcf\x1a\x01jP\x01ImageStripSize=6\nPixelSizeX=0.00000025\n", 0, 0.25, 6, "Tescan" },
    { "phenom", 34683,
      "<?xml version='1.0'?><FeiImage><databarHeight>5</databarHeight><pixelWidth unit='pm'>250</pixelWidth>"
      "</FeiImage>",
      96, 0.00025, 5, "Phenom" },
    { "imagej", 270, "ImageJ=1.54\nunit=\\u00B5m\n", 4, 0.25, 0, "ImageJ" },
    { "imagej-mm", 270, "ImageJ=1.54\nunit=mm\n", 4000, 0.25, 0, "ImageJ" },
    { "imagej-inch", 270, "ImageJ=1.54\nunit=inch\n", 300 },
    { "ome", 270, "<OME><Pixels SizeX='64' PhysicalSizeX='250' PhysicalSizeXUnit='nm'/></OME>", 72, 0.25, 0,
      "OME" },
    { "ome-set", 270,
      "<OME><Pixels SizeX='8' PhysicalSizeX='2'/><Pixels SizeX='64' PhysicalSizeX='0.25'/></OME>", 0, 0.25, 0,
      "OME" },
    { "ome-print", 270, "<OME><Pixels SizeX='64' PhysicalSizeX='352.77778'/></OME>", 72, 0, 0, "print" },
    { "print", 270, "A scan", 96 },
    { "hitachi", SIDECAR, HITACHI, 256, 0.2505, 0, "Hitachi" },
    { "hitachi-resized", SIDECAR, "[SemImageFile]\nDataSize=1280x960\nPixelSize=250\n", 0, 0, 0, "resized" },
    { "jeol", SIDECAR, JEOL, 250, 0.254, 6, "magnification" },
    { "jeol-saved-again", SIDECAR, JEOL, 96, 0.25, 6, "micron bar" },
    { "notes", SIDECAR, "Birch, unbleached\nWidth = 3 mm\n" },
};

static char *
write_tiff (const char *stem, guint32 tag, const char *text, double dpi)
{
    g_autofree char *name = g_strconcat (stem, ".tif", NULL);
    char *path = fib_test_path (name);
    TIFF *tiff = TIFFOpen (path, "w");
    TIFFFieldInfo field = {
        tag, TIFF_VARIABLE2, TIFF_VARIABLE2, TIFF_BYTE, FIELD_CUSTOM, TRUE, TRUE, "Maker"
    };
    guint8 pixels[WIDTH * HEIGHT] = { 0 };

    TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, WIDTH);
    TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, HEIGHT);
    TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 8);
    TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (dpi > 0) {
        TIFFSetField (tiff, TIFFTAG_XRESOLUTION, dpi);
        TIFFSetField (tiff, TIFFTAG_YRESOLUTION, dpi);
    }
    if (tag == TIFFTAG_IMAGEDESCRIPTION) {
        TIFFSetField (tiff, tag, text);
    } else if (tag != SIDECAR) {
        TIFFMergeFieldInfo (tiff, &field, 1);
        TIFFSetField (tiff, tag, (guint32) strlen (text), text);
    }
    g_assert_cmpint (TIFFWriteEncodedStrip (tiff, 0, pixels, sizeof pixels), >, 0);
    TIFFClose (tiff);
    return path;
}

static char *
write_sidecar (const char *stem, const char *ending, const char *bytes, gssize size)
{
    g_autofree char *name = g_strconcat (stem, ending, NULL);
    char *path = fib_test_path (name);

    g_assert_true (g_file_set_contents (path, bytes, size, NULL));
    return path;
}

static void
assert_read (const char *path, double um, int bar_rows, const char *said)
{
    g_autoptr (FibSource) source = fib_image_file_read (path, NULL, NULL);

    g_assert_nonnull (source);
    g_assert_cmpfloat_with_epsilon (source->pixel_size_um, um, 1e-8);
    g_assert_cmpint (source->info_bar_rows, ==, bar_rows);
    g_assert_cmpuint (source->warnings->len, ==, um == 0 && said);
    if (said)
        g_assert_nonnull (strstr (um > 0 ? source->pixel_size_source : source->warnings->pdata[0], said));
}

static void
test_case (gconstpointer data)
{
    const Case *c = data;
    g_autofree char *path = write_tiff (c->name, c->tag, c->text, c->dpi);

    if (c->tag == SIDECAR)
        g_free (write_sidecar (c->name, ".txt", c->text, -1));
    assert_read (path, c->um, c->bar_rows, c->said);
}

static void
test_encodings (void)
{
    const char *encodings[] = {
        "UTF-8", "ISO-8859-1", "UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32", "UTF-32BE"
    };
    const char *texts[] = { HITACHI, "DataSize = 64 x 48\r\n\tpixelsize = 250,5\r\n",
                            "[SemImageFile]\rPixelSize=0.2505 \u00b5m" };
    g_autofree char *path = write_tiff ("encoded", SIDECAR, NULL, 0);

    for (gsize e = 0; e < G_N_ELEMENTS (encodings); e++) {
        for (gsize t = 0; t < G_N_ELEMENTS (texts); t++) {
            gsize size = 0;
            g_autofree char *bytes = g_convert (texts[t], -1, encodings[e], "UTF-8", NULL, &size, NULL);

            g_free (write_sidecar ("encoded", ".txt", bytes, (gssize) size));
            assert_read (path, 0.2505, 0, "Hitachi");
        }
    }
}

static void
test_sidecar_names (void)
{
    const char *names[] = { "Named-tif.hdr", "NAMED-TIF.HDR", "named.hdr", "Named.tif.hdr" };
    g_autofree char *path = write_tiff ("Named", SIDECAR, NULL, 0);

    for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
        g_autofree char *sidecar = write_sidecar (names[i], "", "\xef\xbb\xbfPixelSizeX=2,5e-07\n", -1);

        assert_read (path, 0.25, 0, "Tescan");
        g_assert_cmpint (g_unlink (sidecar), ==, 0);
    }
}

static void
test_sidecar_too_large (void)
{
    g_autofree char *path = write_tiff ("large", SIDECAR, NULL, 0);
    g_autofree char *sidecar = write_sidecar ("large", ".txt", HITACHI, -1);

    g_assert_cmpint (truncate (sidecar, FIB_METADATA_MOST_BYTES + 1), ==, 0);
    assert_read (path, 0, 0, "16 MiB");
}

static void
test_resized_without_a_stated_width (void)
{
    const char text[] = "PixelSizeX=2.5e-7\nImageStripSize=6\n";
    g_autoptr (FibSource) source = fib_source_new ("doubled", fib_plane_new (FIB_PIXEL_U8, WIDTH, HEIGHT));
    g_auto (FibMetadata) metadata = fib_metadata_new ();

    source->info_bar_rows = 12;
    fib_metadata_add (&metadata, text, sizeof text);
    fib_metadata_apply (&metadata, source);
    g_assert_cmpint (source->info_bar_rows, ==, 12);
    g_assert_cmpuint (source->warnings->len, ==, 1);
    g_assert_nonnull (strstr (source->warnings->pdata[0], "resized"));
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
        g_autofree char *name = g_strconcat ("/metadata/", cases[i].name, NULL);
        g_test_add_data_func (name, &cases[i], test_case);
    }
    g_test_add_func ("/metadata/encodings", test_encodings);
    g_test_add_func ("/metadata/sidecar-names", test_sidecar_names);
    g_test_add_func ("/metadata/sidecar-too-large", test_sidecar_too_large);
    g_test_add_func ("/metadata/resized-without-a-stated-width", test_resized_without_a_stated_width);
    return fib_test_run ();
}
