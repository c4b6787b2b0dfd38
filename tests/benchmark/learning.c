/* Prints the time and peak memory of the command line with the network: on a usual section, and teaching. */

#include "io/tiff-writer.h"
#include "support/harness.h"
#include "synthetic/section.h"
#include "synthetic/varied/varied.h"

#include <sys/resource.h>
#include <sys/wait.h>

#define RUNS 3
#define EXAMPLES 4

static void
time_cli (const char *what, int runs, const char *const *arguments)
{
    g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
    double least = INFINITY;
    struct rusage usage = { 0 };

    g_strv_builder_add (builder, g_getenv ("FIBRESECT_CLI"));
    g_strv_builder_addv (builder, (const char **) arguments);

    g_auto (GStrv) command = g_strv_builder_end (builder);
    for (int run = 0; run < runs; run++) {
        gint64 start = g_get_monotonic_time ();
        GPid child = 0;
        int status = 0;

        g_assert_true (g_spawn_async (NULL, command, NULL,
                                      G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
                                          G_SPAWN_STDERR_TO_DEV_NULL,
                                      NULL, NULL, &child, NULL));
        g_assert_cmpint (wait4 (child, &status, 0, &usage), ==, child);
        g_assert_cmpint (status, ==, 0);
        least = MIN (least, (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC);
    }
    g_print ("%-28s %6.2f s, peak %ld MiB\n", what, least, usage.ru_maxrss / 1024);
}

static void
time_finding (void)
{
    static const char *const presets[] = { "pulp", "auto", "packed" };
    g_autoptr (FibSource) example = fib_synthetic_example ();
    g_autofree char *image = fib_test_path ("example.tif"), *out = fib_test_path ("out");

    g_assert_true (fib_tiff_write (image, example->grey, NULL));
    for (gsize i = 0; i < G_N_ELEMENTS (presets); i++)
        time_cli (
            presets[i], RUNS,
            (const char *[]){ "analyse", image, "--preset", presets[i], "--no-overlay", "--out", out, NULL });
}

static void
time_teaching (void)
{
    g_autofree char *folder = fib_test_path ("examples"), *model = fib_test_path ("a.fibresect-model");
    g_autoptr (GRand) random = g_rand_new_with_seed (1);

    g_mkdir_with_parents (folder, 0700);
    for (int i = 0; i < EXAMPLES; i++) {
        g_autoptr (FibExample) example = fib_varied_new (FIB_SPECIMEN_BEANS, 2000, 100, random);
        g_autofree char *image = g_strdup_printf ("%s/%d.tif", folder, i),
                        *labels = g_strdup_printf ("%s/%d.labels.tif", folder, i);

        g_assert_true (fib_tiff_write (image, example->grey, NULL) &&
                       fib_tiff_write (labels, example->ids, NULL));
    }
    time_cli ("teach", 1, (const char *[]){ "teach", folder, "--out", model, NULL });
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/benchmark/finding", time_finding);
    g_test_add_func ("/benchmark/teaching", time_teaching);
    return fib_test_run ();
}
