#include "io/image-file.h"
#include "io/tiff-writer.h"
#include "support/harness.h"
#include "synthetic/section.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>
#include <string.h>

/* One ring with a lumen of radius 30 and a wall of 10, and one that the edge cuts. */
static char *
write_section (const char *name)
{
    g_autoptr (FibPlane) matter = fib_plane_new (FIB_PIXEL_F32, 240, 160);
    char *path = fib_test_path (name);
    g_autofree char *folder = g_path_get_dirname (path);

    for (int i = 0; i < 4; i++) {
        double radius = i & 1 ? 30 : 40;
        g_autoptr (GArray) circle =
            fib_polygon_new_ellipse ((FibPoint){ i < 2 ? 70 : 225, i < 2 ? 70 : 90 }, radius, radius, 0);
        fib_polygon_paint (circle, i & 1 ? -1 : 1, matter);
    }
    g_autoptr (FibPlane) grey = fib_imaging_capture (
        &(FibImaging){ .background = 50, .contrast = 130, .blur_px = 1, .noise = 3 }, matter, 1);
    g_mkdir_with_parents (folder, 0700);
    g_assert_true (fib_tiff_write (path, grey, NULL));
    return path;
}

static GStrv
read_lines (const char *name)
{
    g_autofree char *path = fib_test_path (name), *text = NULL;

    g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
    return g_strsplit (g_strchomp (text), "\n", -1);
}

static double
cell (GStrv lines, int row, const char *column)
{
    g_auto (GStrv) names = g_strsplit (lines[0], ",", -1);
    g_auto (GStrv) cells = g_strsplit (lines[row], ",", -1);
    int i = 0;

    g_assert_true (g_strv_contains ((const char *const *) names, column));
    while (!g_str_equal (names[i], column))
        i++;
    return *cells[i] ? g_ascii_strtod (cells[i], NULL) : NAN;
}

static double
pixel_of (const char *name, int x, int y)
{
    g_autofree char *path = fib_test_path (name);
    g_autoptr (FibSource) source = fib_image_file_read (path, NULL, NULL);

    g_assert_nonnull (source);
    return fib_plane_get (source->grey, x, y);
}

static double
summary_number (const char *name, const char *query)
{
    g_autofree char *path = fib_test_path (name);
    g_autoptr (JsonParser) parser = json_parser_new ();

    g_assert_true (json_parser_load_from_file (parser, path, NULL));
    g_autoptr (JsonNode) found = json_path_query (query, json_parser_get_root (parser), NULL);
    return json_array_get_double_element (json_node_get_array (found), 0);
}

static void
test_outputs (void)
{
    g_autofree char *image = write_section ("ring.tif"), *out = fib_test_path ("new/out");
    g_auto (FibTestOutcome) run =
        fib_test_cli (NULL, "analyse", image, "--out", out, "--pixel-size", "0.5", NULL);
    g_assert_cmpint (run.status, ==, 0);

    g_auto (GStrv) lines = read_lines ("new/out/fibres.csv");
    g_assert_cmpuint (g_strv_length (lines), ==, 3);
    g_assert_true (g_str_has_prefix (lines[0], "image,id,class,included,review,at_edge,"));
    g_assert_true (g_str_has_prefix (lines[1], "ring.tif,1,intact,1,,0,"));
    g_assert_true (g_str_has_prefix (lines[2], "ring.tif,2,intact,0,,1,"));
    g_assert_cmpfloat_with_epsilon (cell (lines, 1, "wall_thickness_mean_um"), 5, 0.03);
    g_assert_cmpfloat_with_epsilon (cell (lines, 1, "lumen_area_um2"), G_PI * 15 * 15, 3);
    g_assert_true (isnan (cell (lines, 2, "lumen_area_um2")));

    g_assert_cmpfloat (pixel_of ("new/out/ring.labels.tif", 35, 70), ==, 1);
    g_assert_cmpfloat (pixel_of ("new/out/ring.labels.tif", 70, 70), ==, 0);
    g_assert_cmpfloat (pixel_of ("new/out/ring.lumens.tif", 35, 70), ==, 0);
    g_assert_cmpfloat (pixel_of ("new/out/ring.lumens.tif", 70, 70), ==, 1);
    g_assert_cmpfloat (pixel_of ("new/out/ring.overlay.png", 70, 35), >,
                       pixel_of ("new/out/ring.overlay.png", 5, 5));
    g_assert_cmpfloat (summary_number ("new/out/summary.json", "$.samples[0].measures.wall_area_um2.n"), ==,
                       1);
    g_assert_cmpfloat_with_epsilon (
        summary_number ("new/out/summary.json", "$.samples[0].measures.wall_area_um2.mean"),
        cell (lines, 1, "wall_area_um2"), 0.01);
}

static void
test_folder_with_a_bad_file (void)
{
    g_autofree char *first = write_section ("batch/=a, \"b\".tif"),
                    *second = write_section ("batch/=a, \"b\".tiff");
    g_autofree char *broken = fib_test_path ("batch/broken.tif"), *folder = g_path_get_dirname (first);

    g_assert_true (g_file_set_contents (broken, "text", -1, NULL));
    /* The second run finds the first one's outputs in the folder. */
    for (int round = 0; round < 2; round++) {
        g_auto (FibTestOutcome) run =
            fib_test_cli (NULL, "analyze", folder, "--out", folder, "--no-overlay", NULL);
        g_auto (GStrv) lines = read_lines ("batch/fibres.csv");

        g_assert_cmpint (run.status, ==, 1);
        g_assert_nonnull (strstr (run.err, "broken.tif"));
        g_assert_cmpuint (g_strv_length (lines), ==, 5);
        g_assert_nonnull (strstr (lines[0], ",wall_area_px2,"));
        g_assert_true (g_str_has_prefix (lines[1], "\"'=a, \"\"b\"\".tif\",1,"));
    }
    g_assert_true (g_file_test (second, G_FILE_TEST_EXISTS));
    g_assert_cmpfloat (pixel_of ("batch/=a, \"b\"-2.labels.tif", 35, 70), ==, 1);
}

static void
test_no_output_replaces_an_input (void)
{
    g_autofree char *first = write_section ("own/x.tif"), *second = write_section ("own/x.labels.tif");
    g_autofree char *folder = g_path_get_dirname (first);
    g_auto (FibTestOutcome) run =
        fib_test_cli (NULL, "analyse", first, second, "--out", folder, "--no-overlay", NULL);

    g_assert_cmpint (run.status, ==, 0);
    g_assert_cmpfloat (pixel_of ("own/x.labels.tif", 35, 70), >, 150);
    g_assert_cmpfloat (pixel_of ("own/x-2.labels.tif", 35, 70), ==, 1);
}

static void
test_wrong_usage (void)
{
    const char *options[][2] = { { "--pixel-size", "0" }, { "--pixel-size", "nan" }, { "--polarity", "grey" },
                                 { "--set", "median" },   { "--set", "median=9" },   { "--colour", "red" } };

    for (gsize i = 0; i < G_N_ELEMENTS (options); i++) {
        g_auto (FibTestOutcome) run =
            fib_test_cli (NULL, "analyse", "a.tif", "--out", "unused", options[i][0], options[i][1], NULL);
        g_assert_cmpint (run.status, ==, 2);
        g_assert_nonnull (strstr (run.err, options[i][0]));
    }
}

static void
test_without_opengl (void)
{
    const char *causes[] = { "MESA_GL_VERSION_OVERRIDE=3.3",
                             "__EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent.json", "FIBRESECT_GPU=99" };
    g_autofree char *image = write_section ("plain.tif"), *out = fib_test_path ("no-opengl");

    /* Only Mesa can be told to offer an old version. */
    g_setenv ("FIBRESECT_GPU", "software", TRUE);
    for (gsize i = 0; i < G_N_ELEMENTS (causes); i++) {
        g_auto (FibTestOutcome) run = fib_test_cli (causes[i], "analyse", image, "--out", out, NULL);
        g_assert_cmpint (run.status, ==, 1);
        g_assert_nonnull (strstr (run.err, "OpenGL 4.3"));
    }
    g_unsetenv ("FIBRESECT_GPU");
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/analyse/outputs", test_outputs);
    g_test_add_func ("/analyse/folder-with-a-bad-file", test_folder_with_a_bad_file);
    g_test_add_func ("/analyse/no-output-replaces-an-input", test_no_output_replaces_an_input);
    g_test_add_func ("/analyse/wrong-usage", test_wrong_usage);
    g_test_add_func ("/analyse/without-opengl", test_without_opengl);
    return fib_test_run ();
}
