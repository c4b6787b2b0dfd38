/* Resampling, distances and crops on the processor. */

#include "base/nearest.h"
#include "base/random.h"
#include "base/resample.h"
#include "learn/augment.h"

static FibPlane *
new_ramp (FibPixelType type, int width, int height)
{
    FibPlane *ramp = fib_plane_new (type, width, height);

    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            fib_plane_set (ramp, x, y, x + 2 * y);
    return ramp;
}

/* Averaging and interpolating both leave a ramp where it is. */
static void
test_resample (void)
{
    const FibRect part = { 5, 3, 60, 48 };
    const int sizes[][2] = { { 20, 12 }, { 60, 48 }, { 150, 100 }, { 41, 31 } };

    for (gsize n = 0; n < G_N_ELEMENTS (sizes); n++) {
        int width = sizes[n][0], height = sizes[n][1];
        g_autoptr (FibPlane) ramp = new_ramp (n, 70, 55), made = fib_resample (ramp, part, width, height);
        g_autoptr (FibPlane) window =
            fib_resample_window (ramp, part, width, height, (FibRect){ 4, 5, 9, 7 });

        for (int y = 2; y < height - 2; y++)
            for (int x = 2; x < width - 2; x++)
                g_assert_cmpfloat_with_epsilon (fib_plane_get (made, x, y),
                                                part.x + (x + 0.5) * part.width / width - 0.5 +
                                                    2 * (part.y + (y + 0.5) * part.height / height - 0.5),
                                                0.25);
        for (int i = 0; i < 9 * 7; i++)
            g_assert_cmpfloat (fib_plane_get (window, i % 9, i / 9), ==,
                               fib_plane_get (made, 4 + i % 9, 5 + i / 9));
    }
}

static void
test_blur (void)
{
    g_autoptr (FibPlane) dot = fib_plane_new (FIB_PIXEL_F32, 31, 21);

    fib_plane_set (dot, 15, 10, 1);
    fib_blur (dot, 2);
    for (int x = 11; x < 20; x++)
        g_assert_cmpfloat_with_epsilon (fib_plane_get (dot, x, 11),
                                        exp (-((x - 15) * (x - 15) + 1) / 8.0) / (8 * G_PI), 0.001);
}

static void
test_nearest (void)
{
    g_autoptr (GRand) random = g_rand_new_with_seed (1);

    for (int round = 0; round < 40; round++) {
        int width = g_rand_int_range (random, 1, 30), height = g_rand_int_range (random, 1, 20);
        g_autoptr (FibPlane) sites = fib_plane_new (FIB_PIXEL_U8, width, height);

        for (int i = 0; i < round % 8 * 3; i++)
            ((guint8 *) sites->pixels)[g_rand_int_range (random, 0, width * height)] = 1;

        g_autoptr (FibPlane) distances = fib_nearest (sites);
        for (int i = 0; i < width * height; i++) {
            double want = INFINITY, got = ((const float *) distances->pixels)[i];

            for (int k = 0; k < width * height; k++) {
                int down = k / width - i / width;
                want = ((const guint8 *) sites->pixels)[k] ? MIN (want, hypot (k % width - i % width, down))
                                                           : want;
            }
            g_assert_true (isinf (want) ? got > width + height : fabs (got - want) < 1e-4);
        }
    }
}

static void
test_crops (void)
{
    g_autoptr (FibPlane) picture = new_ramp (FIB_PIXEL_F32, 60, 50),
                         targets = new_ramp (FIB_PIXEL_U8, 60, 50);
    g_autoptr (FibPlane) crop = fib_plane_new (FIB_PIXEL_F32, 9, 9);
    g_autoptr (GRand) random = g_rand_new_with_seed (1);
    float cropped[9 * 9];

    for (int round = 0; round < 50; round++) {
        double zoom = fib_between_ratios (random, 0.05, 3);
        FibWarp warp = fib_warp_random ((FibPoint){ 20.5, 30.5 }, zoom, 1.5, random);

        g_assert_cmpfloat_with_epsilon (fabs (fib_point_cross (warp.across, warp.down)) * zoom * zoom, 1,
                                        1e-9);
        fib_warp_crop (warp, picture, targets->pixels, 1, crop, cropped);
        g_assert_cmpfloat_with_epsilon (fib_plane_get (crop, 4, 4), 20 + 2 * 30, 1e-3);
        for (int i = 0; i < 9 * 9; i++)
            g_assert_cmpfloat_with_epsilon (G_MAXUINT8 * cropped[i], ((const float *) crop->pixels)[i], 1e-3);
    }
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/pictures/resampling-keeps-a-ramp", test_resample);
    g_test_add_func ("/pictures/blur-is-gaussian", test_blur);
    g_test_add_func ("/pictures/distances-equal-brute-force", test_nearest);
    g_test_add_func ("/pictures/targets-stay-on-their-pixels", test_crops);
    return g_test_run ();
}
