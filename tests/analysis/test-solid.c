/* The preset for fibres without a lumen. */

#include "analysis/fixture.h"

static FibResult *
examine (FibPlane *matter, double blur_px, const char *separate)
{
    FibRecipe recipe = fib_recipe_default ();
    FibImaging imaging = fib_test_imaging ();

    imaging.blur_px = blur_px;
    imaging.noise = 5;
    for (gsize i = 0; i < fib_plane_count (matter); i++)
        ((float *) matter->pixels)[i] = MIN (1, ((float *) matter->pixels)[i]);
    g_assert_true (fib_recipe_parse (&recipe, "preset", "solid", NULL));
    g_assert_true (fib_recipe_parse (&recipe, "separate", separate, NULL));
    return fib_test_examine (matter, &imaging, &recipe);
}

/* Seven discs, each touching its neighbours: six round one, or in a row if the gaps would be under a pixel.
 */
static FibPlane *
new_rosette (double radius)
{
    int side = (int) ((radius < 4 ? 18 : 10) * radius) + 8;
    FibPlane *matter = fib_test_slide (side, side);
    FibPoint middle = { side / 2.0 + 0.3, side / 2.0 - 0.2 };

    for (int i = 0; i < 7; i++) {
        FibPoint towards = { cos (0.2 + i * G_PI / 3), sin (0.2 + i * G_PI / 3) };
        FibPoint centre = radius < 4 ? fib_point_step (middle, (FibPoint){ 0.8, 0.6 }, 2 * radius * (i - 3))
                                     : fib_point_step (middle, towards, i ? 2 * radius : 0);
        fib_test_draw_ellipse (matter, centre, radius, radius, 0, 1);
    }
    return matter;
}

static void
test_touching_discs (void)
{
    const double radii[] = { 100, 20, 7, 5, 4, 3 };

    for (gsize i = 0; i < G_N_ELEMENTS (radii); i++) {
        g_autoptr (FibPlane) matter = new_rosette (radii[i]);
        g_autoptr (FibResult) result = examine (matter, MIN (0.9, radii[i] / 5), "on");

        g_test_message ("Radius %g", radii[i]);
        g_assert_cmpuint (result->fibres->len, ==, 7);
        for (guint n = 0; n < 7; n++) {
            const FibFibre *fibre = result->fibres->pdata[n];
            g_assert_cmpint (fibre->kind, ==, FIB_CLASS_SOLID);
            g_assert_cmpfloat_with_epsilon (sqrt (fibre->shape.wall_area / G_PI), radii[i], 0.7);
            g_assert_cmpint (fibre->doubts & FIB_DOUBT_TWO_FIBRES, ==, 0);
        }
    }
}

/* Places at random, and pushes apart those that overlap. */
static void
pack_discs (FibPoint *centres, guint count, double radius, double side)
{
    g_autoptr (GRand) random = g_rand_new_with_seed (count);

    for (guint i = 0; i < count; i++)
        centres[i] =
            (FibPoint){ g_rand_double_range (random, 0, side), g_rand_double_range (random, 0, side) };
    for (int round = 0; round < 60; round++) {
        for (guint i = 0; i < count; i++) {
            for (guint k = 0; k < i; k++) {
                FibPoint apart = fib_point_sub (centres[i], centres[k]);
                double push = radius / sqrt (apart.x * apart.x + apart.y * apart.y) - 0.5;

                centres[i] = fib_point_step (centres[i], apart, MAX (0, push));
                centres[k] = fib_point_step (centres[k], apart, -MAX (0, push));
            }
        }
    }
}

/* So packed and blurred that the gaps close, and clumps are all that the threshold finds. */
static void
test_close_packed (void)
{
    const double radii[] = { 3.5, 4.5, 6, 8 };
    FibPoint centres[250];

    for (gsize i = 0; i < G_N_ELEMENTS (radii); i++) {
        double radius = radii[i];
        g_autoptr (FibPlane) matter = fib_test_slide ((int) (44 * radius), (int) (44 * radius));
        guint whole = 0;

        pack_discs (centres, G_N_ELEMENTS (centres), radius, 34 * radius);
        for (gsize n = 0; n < G_N_ELEMENTS (centres); n++)
            fib_test_draw_ellipse (matter, fib_point_step (centres[n], (FibPoint){ 5, 5 }, radius), radius,
                                   radius, 0, 1);

        g_autoptr (FibResult) result = examine (matter, radius / 4, "on");
        for (guint n = 0; n < result->fibres->len; n++) {
            const FibFibre *fibre = result->fibres->pdata[n];
            whole += fabs (sqrt (fibre->shape.wall_area / G_PI) / radius - 1) < 0.2;
        }
        g_test_message ("Radius %g: %u", radius, whole);
        g_assert_cmpfloat_with_epsilon ((double) whole / G_N_ELEMENTS (centres), 1, 0.04);
    }
}

static void
test_sparse_array (void)
{
    g_autoptr (FibPlane) matter = fib_test_slide (240, 240);

    for (int row = 0; row < 6; row++)
        for (int column = 0; column < 6; column++)
            fib_test_draw_ellipse (matter, (FibPoint){ 20.2 + 40 * column, 19.7 + 40 * row }, 9, 9, 0, 1);

    g_autoptr (FibResult) result = examine (matter, 0.9, "on");
    g_assert_cmpuint (fib_test_count_included (result), ==, 36);
    for (guint n = 0; n < result->fibres->len; n++)
        fib_assert_measure (result, result->fibres->pdata[n], "equivalent_diameter", 18, 0.02);
}

static void
test_unseparated (void)
{
    g_autoptr (FibPlane) matter = new_rosette (12);
    g_autoptr (FibResult) result = examine (matter, 0.9, "off");

    g_assert_cmpint (fib_test_only_fibre (result)->kind, ==, FIB_CLASS_SOLID);
    g_assert_cmpfloat (fib_test_only_fibre (result)->shape.wall_area, >, 6.5 * G_PI * 12 * 12);
}

/* Two long ellipses in a T, one with a pore, and a speck that is no fibre. */
static void
test_ellipses (void)
{
    g_autoptr (FibPlane) matter = fib_test_slide (260, 240);

    fib_test_draw_ellipse (matter, (FibPoint){ 130, 50 }, 60, 20, 0, 1);
    fib_test_draw_ellipse (matter, (FibPoint){ 130, 129.5 }, 60, 20, G_PI / 2, 1);
    fib_test_draw_ellipse (matter, (FibPoint){ 130, 130 }, 1.8, 1.8, 0, -1);
    fib_test_draw_ellipse (matter, (FibPoint){ 40, 210 }, 4, 3, 0, 1);

    g_autoptr (FibResult) result = examine (matter, 0.9, "on");
    g_assert_cmpuint (result->fibres->len, ==, 2);
    for (guint n = 0; n < 2; n++) {
        const FibFibre *fibre = result->fibres->pdata[n];
        g_assert_cmpfloat_with_epsilon (fibre->shape.wall_area, G_PI * 60 * 20, 60);
        g_assert_cmpint (fibre->doubts, ==, 0);
    }
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/solid/touching-discs", test_touching_discs);
    g_test_add_func ("/solid/close-packed", test_close_packed);
    g_test_add_func ("/solid/sparse-array", test_sparse_array);
    g_test_add_func ("/solid/unseparated", test_unseparated);
    g_test_add_func ("/solid/ellipses", test_ellipses);
    return fib_test_run_with_engine ();
}
