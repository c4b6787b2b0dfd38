#include "io/image-file.h"
#include "io/tiff-writer.h"
#include "support/harness.h"

#include <string.h>
#include <tiffio.h>

#define WIDTH 5

/* Pictures are written as digits, row after row. */
#define PICTURE                                                                                              \
    "11020"                                                                                                  \
    "10002"                                                                                                  \
    "00390"

static FibPlane *
plane_of (FibPixelType type, const char *digits)
{
    FibPlane *plane = fib_plane_new (type, WIDTH, (int) strlen (digits) / WIDTH);

    for (int i = 0; digits[i]; i++)
        fib_plane_set (plane, i % WIDTH, i / WIDTH, digits[i] - '0');
    return plane;
}

static char *
save (const char *name, FibPixelType type, const char *digits)
{
    g_autoptr (FibPlane) plane = plane_of (type, digits);
    char *path = fib_test_path (name);

    g_assert_true (fib_tiff_write (path, plane, NULL));
    return path;
}

/* The options end at the first NULL. */
static void
assert_labels (const char *const options[5], const char *digits, const char *rows)
{
    g_autofree char *in = save ("in.tif", FIB_PIXEL_U8, PICTURE);
    g_autofree char *out = fib_test_path ("labels.tif");
    g_autofree char *stats = fib_test_path ("stats.csv");
    g_auto (FibTestOutcome) outcome =
        fib_test_cli (NULL, "label", in, "--out", out, "--stats", stats, options[0], options[1], options[2],
                      options[3], options[4], NULL);
    g_assert_cmpstr (outcome.err, ==, "");
    g_assert_cmpint (outcome.status, ==, 0);

    g_autoptr (FibSource) got = fib_image_file_read (out, NULL, NULL);
    g_autoptr (FibPlane) want = plane_of (FIB_PIXEL_U32, digits);
    fib_test_assert_planes (got->grey, want, 0, "labels");

    g_autofree char *csv = NULL;
    g_autofree char *want_csv = g_strconcat ("label,left,top,width,height,size,mark\n", rows, NULL);
    g_assert_true (g_file_get_contents (stats, &csv, NULL, NULL));
    g_assert_cmpstr (csv, ==, want_csv);
}

static void
test_classes (void)
{
    assert_labels ((const char *[5]){ "--connectivity=8", "--background=0" }, "110201000200340",
                   "1,0,0,2,2,3,0\n2,3,0,2,2,2,0\n3,2,2,1,1,1,0\n4,3,2,1,1,1,0\n");
}

static void
test_thresholds_without_background (void)
{
    assert_labels ((const char *[5]){ "--connectivity=4", "--min-threshold=2", "--max-threshold=3" },
                   "111231111411511",
                   "1,0,0,5,3,11,0\n2,3,0,1,1,1,0\n3,4,0,1,1,1,0\n4,4,1,1,1,1,0\n5,2,2,1,1,1,0\n");
}

static void
test_islands (void)
{
    g_autofree char *mask = save ("mask.tif", FIB_PIXEL_U8, "100000000000010");

    assert_labels (
        (const char *[5]){ "--connectivity=8", "--background=0", "--min-size=2", "--keep-mask", mask },
        "110201000200040", "1,0,0,2,2,3,2\n2,3,0,2,2,2,0\n3,2,2,1,1,1,1\n4,3,2,1,1,1,2\n");
}

static void
assert_refused (const char *in, const char *option, const char *value, int status, const char *named)
{
    g_autofree char *out = fib_test_path ("refused.tif");
    g_auto (FibTestOutcome) outcome =
        fib_test_cli (NULL, "label", in, "--out", out, "--connectivity=4", option, value, NULL);

    g_assert_cmpint (outcome.status, ==, status);
    g_assert_nonnull (strstr (outcome.err, named));
    g_assert_false (g_file_test (out, G_FILE_TEST_EXISTS));
}

static void
test_wrong_usage (void)
{
    g_autofree char *in = save ("in.tif", FIB_PIXEL_U8, PICTURE);

    assert_refused (in, "--connectivity=5", NULL, 2, "--connectivity");
    assert_refused (in, "--connectivity=26", NULL, 2, "--connectivity");
    assert_refused (in, "--background=65536", NULL, 2, "--background");
    assert_refused (in, "--min-size=few", NULL, 2, "--min-size");
    assert_refused (in, "--min-threshold=3", "--max-threshold=2", 2, "--min-threshold");
    assert_refused (in, "--fast", NULL, 2, "--fast");
    assert_refused (in, "--stats", in, 2, "--stats");
}

static char *
save_two_pages (const char *name)
{
    char *path = fib_test_path (name);
    TIFF *tiff = TIFFOpen (path, "w");
    guint8 pixel = 1;

    for (int page = 0; page < 2; page++) {
        TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, 1);
        TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, 1);
        TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 8);
        TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
        g_assert_cmpint (TIFFWriteScanline (tiff, &pixel, 0, 0), ==, 1);
        g_assert_true (TIFFWriteDirectory (tiff));
    }
    TIFFClose (tiff);
    return path;
}

static void
test_unfit_files (void)
{
    g_autofree char *in = save ("in.tif", FIB_PIXEL_U8, PICTURE);
    g_autofree char *deep = save ("deep.tif", FIB_PIXEL_U32, PICTURE);
    g_autofree char *small = save ("small.tif", FIB_PIXEL_U8, "11111");
    g_autofree char *stack = save_two_pages ("stack.tif");
    g_autofree char *missing = fib_test_path ("missing.tif");

    assert_refused (missing, NULL, NULL, 1, "missing.tif");
    assert_refused (deep, NULL, NULL, 1, "deep.tif");
    assert_refused (stack, NULL, NULL, 1, "stack.tif");
    assert_refused (in, "--keep-mask", small, 1, "small.tif");
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/label/classes", test_classes);
    g_test_add_func ("/label/thresholds-without-background", test_thresholds_without_background);
    g_test_add_func ("/label/islands", test_islands);
    g_test_add_func ("/label/wrong-usage", test_wrong_usage);
    g_test_add_func ("/label/unfit-files", test_unfit_files);
    return fib_test_run ();
}
