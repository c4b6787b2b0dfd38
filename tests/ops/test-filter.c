#include "ops/filter/median.h"
#include "ops/filter/susan.h"
#include "ops/oracles.h"
#include "support/harness.h"
#include "support/patterns.h"

static void
test_median (void)
{
    const struct {
        FibMedianShape shape;
        int radius, reach;
    } shapes[] = { { FIB_MEDIAN_CROSS, 1, 1 },
                   { FIB_MEDIAN_3X3, 1, 2 },
                   { FIB_MEDIAN_5X5, 2, 8 },
                   { FIB_MEDIAN_ROUND, 2, 5 } };

    /* With two levels, a missing comparison shows soonest. */
    for (int i = 0; i < 2 * ORACLE_SIZE_COUNT; i++) {
        FibRect size = oracle_sizes[i / 2];
        g_autoptr (FibPlane) plane = fib_pattern_grey_noise (size.width, size.height, i % 2 ? 2 : 65536, i);
        g_autoptr (FibImage) grey = oracle_upload (plane);

        for (gsize s = 0; s < G_N_ELEMENTS (shapes); s++)
            oracle_check (fib_median (fib_test_gpu (), grey, shapes[s].shape),
                          oracle_rank (plane, shapes[s].radius, shapes[s].reach, 0.5), 0, "median");
    }
}

static void
test_susan (void)
{
    /* From one at which most pixels fall back on the median, to a plain blur. */
    const double thresholds[] = { 1e-9, 700, 5000, 1e30 };

    for (int i = 0; i < ORACLE_SIZE_COUNT; i++) {
        g_autoptr (FibPlane) plane =
            fib_pattern_grey_noise (oracle_sizes[i].width, oracle_sizes[i].height, 65536, i);
        g_autoptr (FibImage) grey = oracle_upload (plane);

        for (gsize t = 0; t < G_N_ELEMENTS (thresholds); t++)
            oracle_check (fib_susan (fib_test_gpu (), grey, thresholds[t], 1),
                          oracle_susan (plane, thresholds[t]), 1, "SUSAN");
    }
}

static void
test_susan_passes (void)
{
    g_autoptr (FibPlane) plane = fib_pattern_hills (75, 41, 3, 1);
    g_autoptr (FibImage) grey = oracle_upload (plane);
    g_autoptr (FibPlane) once = oracle_susan (plane, 20000);
    g_autoptr (FibPlane) twice = oracle_susan (once, 20000);

    oracle_check (fib_susan (fib_test_gpu (), grey, 20000, 3), oracle_susan (twice, 20000), 2,
                  "three passes");
}

static void
test_susan_keeps_edges_and_removes_specks (void)
{
    g_autoptr (FibPlane) clean = fib_plane_new (FIB_PIXEL_U16, 40, 30);
    g_autoptr (FibPlane) specked = fib_plane_new (FIB_PIXEL_U16, 40, 30);

    for (int y = 0; y < 30; y++) {
        for (int x = 0; x < 40; x++) {
            fib_plane_set (clean, x, y, x < 19 ? 0 : 65535);
            fib_plane_set (specked, x, y, x % 7 == 1 && y % 7 == 3 ? 30000 : fib_plane_get (clean, x, y));
        }
    }
    g_autoptr (FibImage) grey = oracle_upload (specked);
    oracle_check (fib_susan (fib_test_gpu (), grey, 3000, 2), fib_plane_ref (clean), 0, "a specked edge");
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/filter/median", test_median);
    g_test_add_func ("/filter/susan", test_susan);
    g_test_add_func ("/filter/susan-passes", test_susan_passes);
    g_test_add_func ("/filter/susan-keeps-edges-and-removes-specks",
                     test_susan_keeps_edges_and_removes_specks);
    return fib_test_run ();
}
