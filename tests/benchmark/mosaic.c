/* Prints the time and memory that a mosaic takes: on the command line, and to be shown and edited. */

#include "engine/engine.h"
#include "io/image-file.h"
#include "io/tiff-writer.h"
#include "support/harness.h"
#include "synthetic/section.h"
#include "view/renderer.h"

#include <sys/resource.h>

#define WIDTH 20000
#define HEIGHT 15000
#define FIELDS_A_SIDE 8

/* One field, mirrored at every border so that its fibres go on across them. */
static void
write_mosaic (const char *path)
{
    FibSyntheticStyle style = fib_synthetic_style_typical (WIDTH / FIELDS_A_SIDE, HEIGHT / FIELDS_A_SIDE);
    style.imaging.shading = 0;
    g_autoptr (FibSynthetic) section = fib_synthetic_new (&style, 1);
    g_autoptr (FibPlane) mosaic = fib_plane_new (FIB_PIXEL_U8, WIDTH, HEIGHT);

    for (int y = 0; y < HEIGHT; y++) {
        int down = y % style.height;
        const guint8 *from =
            fib_plane_row (section->source->grey, y / style.height % 2 ? style.height - 1 - down : down);
        guint8 *to = fib_plane_row (mosaic, y);

        for (int x = 0; x < WIDTH; x++)
            to[x] = from[x / style.width % 2 ? style.width - 1 - x % style.width : x % style.width];
    }
    g_assert_true (fib_tiff_write (path, mosaic, NULL));
}

static void
print_since (gint64 start, const char *what)
{
    g_print ("%-44s %9.0f ms\n", what, (double) (g_get_monotonic_time () - start) / 1000);
}

static void
print_peak (int whose, const char *what)
{
    struct rusage usage;

    getrusage (whose, &usage);
    g_print ("%-44s %9.2f GiB\n", what, (double) usage.ru_maxrss / (1 << 20));
}

static void
time_command_line (const char *path)
{
    g_autofree char *out = fib_test_path ("out");
    gint64 start = g_get_monotonic_time ();
    g_auto (FibTestOutcome) run = fib_test_cli (NULL, "analyse", path, "--out", out, "--no-overlay", NULL);

    g_assert_cmpint (run.status, ==, 0);
    print_since (start, "File to table and label images");
    print_peak (RUSAGE_CHILDREN, "Peak memory, command line");
}

/* The peak is that of all command lines so far. */
static void
time_project (const char *path)
{
    g_autofree char *out = fib_test_path ("out"), *project = fib_test_path ("mosaic.fibresect");
    gint64 start = g_get_monotonic_time ();
    g_auto (FibTestOutcome) saved =
        fib_test_cli (NULL, "analyse", path, "--out", out, "--project", project, NULL);

    g_assert_cmpint (saved.status, ==, 0);
    print_since (start, "The same, with an overlay and a project");
    start = g_get_monotonic_time ();

    g_auto (FibTestOutcome) opened = fib_test_cli (NULL, "analyse", project, "--out", out, NULL);
    g_assert_cmpint (opened.status, ==, 0);
    print_since (start, "The same, from that project");
    print_peak (RUSAGE_CHILDREN, "Peak memory, with the project");
}

static void
time_frame (FibEngine *engine, const FibPicture *picture, double zoom, const char *what)
{
    FibViewScene scene = { fib_view_settings_default (), { { 0, 0 }, zoom, 1200, 900, 1 } };
    gint64 start = g_get_monotonic_time ();
    cairo_surface_t *frame = fib_render (fib_engine_gpu (engine), picture, &scene, NULL);

    print_since (start, what);
    g_assert_nonnull (frame);
    cairo_surface_destroy (frame);
}

static void
time_editing (const char *path)
{
    g_autoptr (FibEngine) engine = fib_engine_new (NULL);
    g_autoptr (FibSource) source = fib_image_file_read (path, NULL, NULL);
    FibRecipe recipe = fib_recipe_default ();
    g_autoptr (FibDocument) document = fib_document_new (source, &recipe);
    g_autoptr (FibPicture) picture = fib_engine_picture (engine, document, NULL, NULL);

    g_assert_nonnull (picture);
    g_print ("%-44s %9u\n", "Objects", picture->result->fibres->len);
    time_frame (engine, picture, 0.06, "First frame, which builds the pyramid");
    time_frame (engine, picture, 0.06, "Frame of the whole, 1200 x 900");
    time_frame (engine, picture, 0.26, "Frame at 26 %");
    time_frame (engine, picture, 1, "Frame at 100 %");

    FibPoint at =
        ((const FibFibre *) picture->result->fibres->pdata[picture->result->fibres->len / 2])->anchor;
    g_autoptr (FibDocument) edited = fib_document_with_edit (
        document,
        &(FibGesture){ FIB_EDIT_BRUSH, (FibPoint[]){ at, { at.x + 40, at.y } }, 2, .radius_px = 4 });
    gint64 start = g_get_monotonic_time ();
    g_autoptr (FibPicture) next = fib_engine_picture (engine, edited, NULL, NULL);

    print_since (start, "End of a stroke to measures");
    g_assert_nonnull (next);
    print_peak (RUSAGE_SELF, "Peak memory, editing");
}

static void
run_mosaic (void)
{
    g_autofree char *path = fib_test_path ("mosaic.tif");

    write_mosaic (path);
    time_command_line (path);
    time_project (path);
    time_editing (path);
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/benchmark/mosaic", run_mosaic);
    return fib_test_run ();
}
