#include "io/info-bar.h"
#include "support/harness.h"

#define WIDTH 400
#define HEIGHT 300
#define BAR_ROWS 40

static void
fill (FibPlane *plane, FibRect rect, double level, int noise)
{
    g_autoptr (GRand) random = g_rand_new_with_seed (rect.x + rect.y);

    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            fib_plane_set (plane, x, y, level + g_rand_int_range (random, -noise, noise + 1));
}

/* Rows of bright blocks, whose straight edges could be taken for a ruled line. */
static FibPlane *
new_picture (double resin, int noise)
{
    FibPlane *plane = fib_plane_new (FIB_PIXEL_U8, WIDTH, HEIGHT);

    fill (plane, fib_plane_rect (plane), resin, noise);
    for (int y = 10; y < HEIGHT - 50; y += 45)
        for (int x = 10; x < WIDTH - 30; x += 45)
            fill (plane, (FibRect){ x, y, 30, 30 }, 190, noise);
    return plane;
}

static void
letter (FibPlane *plane, double ink)
{
    for (int x = 20; x < 200; x += 7)
        fill (plane, (FibRect){ x, HEIGHT - 28, 2, 14 }, ink, 0);
}

static void
test_bars (void)
{
    static const struct {
        double paper, ink;
        int noise, margin;
    } bars[] = { { 0, 255 }, { 50, 200 }, { 255, 0, 0, 2 }, { 10, 250, 3 } };

    for (gsize i = 0; i < G_N_ELEMENTS (bars); i++) {
        g_autoptr (FibPlane) plane = new_picture (80, 25);
        int margin = bars[i].margin;

        fill (plane, (FibRect){ margin, HEIGHT - BAR_ROWS, WIDTH - 2 * margin, BAR_ROWS - margin },
              bars[i].paper, bars[i].noise);
        letter (plane, bars[i].ink);
        g_assert_cmpint (fib_info_bar_find (plane), ==, BAR_ROWS);
    }
}

static void
test_even_rows_above_a_bar (void)
{
    g_autoptr (FibPlane) plane = new_picture (80, 25);

    fill (plane, (FibRect){ 0, HEIGHT - BAR_ROWS - 5, WIDTH, 5 }, 130, 3);
    fill (plane, (FibRect){ 0, HEIGHT - BAR_ROWS, WIDTH, BAR_ROWS }, 0, 0);
    letter (plane, 255);
    g_assert_cmpint (fib_info_bar_find (plane), ==, BAR_ROWS);
}

static void
test_no_bars (void)
{
    g_autoptr (FibPlane) section = new_picture (80, 25);
    g_autoptr (FibPlane) clipped = new_picture (-30, 25);
    g_autoptr (FibPlane) mask = new_picture (0, 0);
    g_autoptr (FibPlane) padded = new_picture (80, 25);
    g_autoptr (FibPlane) dot = fib_plane_new (FIB_PIXEL_F32, 1, 1);

    letter (section, 255);
    letter (mask, 190);
    fill (padded, (FibRect){ 0, HEIGHT - BAR_ROWS, WIDTH, BAR_ROWS }, 0, 0);
    g_assert_cmpint (fib_info_bar_find (section), ==, 0);
    g_assert_cmpint (fib_info_bar_find (clipped), ==, 0);
    g_assert_cmpint (fib_info_bar_find (mask), ==, 0);
    g_assert_cmpint (fib_info_bar_find (padded), ==, 0);
    g_assert_cmpint (fib_info_bar_find (dot), ==, 0);
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/info-bar/bars", test_bars);
    g_test_add_func ("/info-bar/even-rows-above-a-bar", test_even_rows_above_a_bar);
    g_test_add_func ("/info-bar/no-bars", test_no_bars);
    return fib_test_run ();
}
