/* Prints the time and peak memory of the command line from files to all reports, for one image and for
 * thirty. */

#include "io/tiff-writer.h"
#include "support/harness.h"
#include "synthetic/section.h"

#include <sys/resource.h>

#define IMAGES 30

static void
time_batch (const char *input, int images)
{
    g_autofree char *out = fib_test_path ("out");
    gint64 start = g_get_monotonic_time ();
    g_auto (FibTestOutcome) run = fib_test_cli (NULL, "analyse", input, "--out", out, "--pixel-size", "0.25",
                                                "--format", "csv,xlsx,pdf,profiles,geojson,svg", NULL);
    double seconds = (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
    struct rusage usage;

    g_assert_cmpint (run.status, ==, 0);
    getrusage (RUSAGE_CHILDREN, &usage);
    g_print ("%2d images: %5.1f s, %4.2f s an image, peak %ld MiB\n", images, seconds, seconds / images,
             usage.ru_maxrss / 1024);
}

static void
run_batches (void)
{
    FibSyntheticStyle style = fib_synthetic_style_typical (2560, 1920);
    g_autofree char *folder = fib_test_path ("sample"), *first = fib_test_path ("sample/1.tif");

    g_mkdir_with_parents (folder, 0700);
    for (guint32 seed = 1; seed <= IMAGES; seed++) {
        g_autoptr (FibSynthetic) section = fib_synthetic_new (&style, seed);
        g_autofree char *path = g_strdup_printf ("%s/%u.tif", folder, seed);
        g_assert_true (fib_tiff_write (path, section->source->grey, NULL));
    }
    time_batch (first, 1);
    time_batch (folder, IMAGES);
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/benchmark/batch", run_batches);
    return fib_test_run ();
}
