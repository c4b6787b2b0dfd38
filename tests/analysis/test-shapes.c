/* Measures of shapes whose true values follow from geometry. */

#include "analysis/fixture.h"
#include "measure/measures.h"
#include "report/statistics.h"

#define SIDE 220

static const FibPoint middle = { 110.3, 109.8 };

static double
ellipse_perimeter (double a, double b)
{
    double h = pow ((a - b) / (a + b), 2);
    return G_PI * (a + b) * (1 + 3 * h / (10 + sqrt (4 - 3 * h)));
}

/* Two half circles joined by straight sides; the wall between two of them is even. */
static void
draw_stadium (FibPlane *matter, double straight, double radius, double angle, double amount)
{
    g_autoptr (GArray) polygon = fib_polygon_new ();

    for (int end = 0; end < 2; end++) {
        for (int i = 0; i <= 90; i++) {
            double turn = G_PI * (end + i / 90.0 - 0.5);
            fib_polygon_append (
                polygon, (FibPoint){ (0.5 - end) * straight + radius * cos (turn), radius * sin (turn) });
        }
    }
    fib_polygon_move (polygon, angle, middle);
    fib_polygon_paint (polygon, amount, matter);
}

static void
test_every_rotation (void)
{
    const double walls[] = { 5, 8.5, 16 }, straight = 70, radius = 18;

    for (gsize w = 0; w < G_N_ELEMENTS (walls); w++) {
        for (int degrees = 0; degrees <= 90; degrees += 5) {
            g_autoptr (FibPlane) matter = fib_test_slide (SIDE, SIDE);
            double outer = radius + walls[w], inner_length = 2 * straight + 2 * G_PI * radius;

            draw_stadium (matter, straight, outer, -degrees * G_PI / 180, 1);
            draw_stadium (matter, straight, radius, -degrees * G_PI / 180, -1);
            g_autoptr (FibResult) result = fib_test_examine (matter, NULL, NULL);
            const FibFibre *fibre = fib_test_only_fibre (result);

            fib_assert_measure (result, fibre, "wall_thickness_mean", walls[w], 0.01);
            fib_assert_measure (result, fibre, "wall_area", walls[w] * (inner_length + G_PI * walls[w]),
                                0.01);
            fib_assert_measure (result, fibre, "lumen_area", radius * (2 * straight + G_PI * radius), 0.005);
            fib_assert_measure (result, fibre, "lumen_perimeter", inner_length, 0.003);
            fib_assert_measure (result, fibre, "outer_perimeter", 2 * straight + 2 * G_PI * outer, 0.003);
            fib_assert_measure (result, fibre, "width", straight + 2 * outer, 0.003);
            fib_assert_measure (result, fibre, "height", 2 * outer, 0.01);
            g_assert_cmpfloat (fib_test_measure (result, fibre, "wall_thickness_sd"), <, 0.1);
            g_assert_cmpfloat (
                fabs (remainder (fib_test_measure (result, fibre, "orientation") - degrees, 180)), <, 0.3);
        }
    }
}

/* The lumen lies towards one corner in every other case, which turns the wall's principal axes. */
static void
test_angular_cells (void)
{
    for (int i = 0; i < 12; i++) {
        g_autoptr (FibPlane) matter = fib_test_slide (SIDE, SIDE);
        double length = i < 6 ? 60 : 76, angle = 0.27 * i, off = 3 * (i % 2);

        fib_test_draw_bar (matter, middle, length, 60, angle, 1);
        fib_test_draw_bar (matter,
                           fib_point_step (middle, (FibPoint){ cos (angle + 1), sin (angle + 1) }, off),
                           length - 20, 40, angle, -1);
        g_autoptr (FibResult) result = fib_test_examine (matter, NULL, NULL);
        const FibFibre *fibre = fib_test_only_fibre (result);

        fib_assert_measure (result, fibre, "width", length, 0.015);
        fib_assert_measure (result, fibre, "height", 60, 0.015);
        g_assert_cmpfloat (fabs (remainder (fibre->shape.orientation + angle, i < 6 ? G_PI_2 : G_PI)), <,
                           0.02);
    }
}

static void
test_quarter_pixel_steps (void)
{
    double before = 0;

    for (int step = 0; step <= 20; step++) {
        g_autoptr (FibPlane) matter = fib_test_slide (SIDE, SIDE);
        double wall = 5 + step / 4.0;

        draw_stadium (matter, 90, 20 + wall, 0, 1);
        draw_stadium (matter, 90, 20, 0, -1);
        g_autoptr (FibResult) result = fib_test_examine (matter, NULL, NULL);
        double measured = fib_test_measure (result, fib_test_only_fibre (result), "wall_thickness_mean");

        g_assert_cmpfloat_with_epsilon (measured, wall, 0.01 * wall);
        if (step)
            g_assert_cmpfloat_with_epsilon (measured - before, 0.25, 0.05);
        before = measured;
    }
}

static void
test_every_measure_of_a_ring (void)
{
    const double r = 40, t = 10, outer = r + t, area = G_PI * (outer * outer - r * r);
    const double moment = G_PI / 4 * (pow (outer, 4) - pow (r, 4));
    const struct {
        const char *id;
        double want;
    } cases[] = {
        { "wall_thickness_min", t },
        { "wall_thickness_max", t },
        { "cross_section_area", G_PI * outer * outer },
        { "centre_line_length", G_PI * (r + outer) },
        { "z_value", 1 - r * r / (outer * outer) },
        { "form_circle", 1 },
        { "lumen_form_circle", 1 },
        { "aspect_ratio", 1 },
        { "equivalent_diameter", 2 * outer },
        { "runkel_ratio", t / r },
        { "flexibility", r / outer },
        { "moment_min", moment },
        { "moment_max", moment },
        { "centre_x", middle.x },
        { "centre_y", middle.y },
        { "edge_weight", pow (SIDE / (SIDE - 2 * outer), 2) },
    };
    g_autoptr (FibPlane) matter = fib_test_slide (SIDE, SIDE);

    fib_test_draw_ring (matter, middle, r, t);
    g_autoptr (FibResult) result = fib_test_examine (matter, NULL, NULL);
    const FibFibre *fibre = fib_test_only_fibre (result);

    for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
        fib_assert_measure (result, fibre, cases[i].id, cases[i].want, i < 2 ? 0.025 : 0.005);
    g_assert_cmpfloat (fib_test_measure (result, fibre, "collapse_index"), <, 0.002);
    g_assert_true (isnan (fib_test_measure (result, fibre, "coarseness")));

    result->pixel_size_um = 0.5;
    fib_assert_measure (result, fibre, "coarseness", area * 0.25 * 1.5e-3, 0.005);
    fib_assert_measure (result, fibre, "moment_max", moment / 16, 0.005);
}

static void
test_collapse_index (void)
{
    const double a = 70, b = 14, perimeter = ellipse_perimeter (a, b);
    g_autoptr (FibPlane) matter = fib_test_slide (SIDE, SIDE);

    fib_test_draw_ellipse (matter, middle, a + 9, b + 9, 0.4, 1);
    fib_test_draw_ellipse (matter, middle, a, b, 0.4, -1);
    for (int square = 0; square <= 1; square++) {
        FibRecipe recipe = fib_recipe_default ();
        recipe.value[FIB_PARAM_COLLAPSE_REFERENCE] = square;
        g_autoptr (FibResult) result = fib_test_examine (matter, NULL, &recipe);
        fib_assert_measure (result, fib_test_only_fibre (result), "collapse_index",
                            1 - G_PI * a * b * (square ? 16 : 4 * G_PI) / (perimeter * perimeter), 0.01);
    }
}

/* With the lumen moved down, the wall is thickest at the top, where the profile starts. */
static void
test_profile_runs_in_order (void)
{
    g_autoptr (FibPlane) matter = fib_test_slide (SIDE, SIDE);

    fib_test_draw_ellipse (matter, middle, 60, 60, 0, 1);
    fib_test_draw_ellipse (matter, (FibPoint){ middle.x, middle.y + 4 }, 48, 48, 0, -1);
    g_autoptr (FibResult) result = fib_test_examine (matter, NULL, NULL);
    const FibFibre *fibre = fib_test_only_fibre (result);
    const FibProfile *profile = &fibre->profile;

    for (int i = 0; i < profile->count; i++) {
        double turn = 2 * G_PI * i / profile->count;
        FibPoint want = { middle.x - 54 * sin (turn), middle.y + 2 - 54 * cos (turn) };
        g_assert_cmpfloat (fib_point_distance (profile->rungs[i].centre, want), <, 3);
        g_assert_cmpfloat_with_epsilon (profile->rungs[i].thickness_px, 12 + 4 * cos (turn), 0.4);
    }
    fib_assert_measure (result, fibre, "wall_thickness_sd", 4 / G_SQRT2, 0.02);
}

static void
test_split_wall (void)
{
    for (int gap = 6; gap <= 66; gap += 30) {
        g_autoptr (FibPlane) matter = fib_test_slide (SIDE, SIDE);
        g_autoptr (GArray) band = fib_polygon_new ();
        double sweep = 2 * G_PI - gap / 50.0;

        for (int i = 0; i <= 401; i++) {
            double turn = sweep * (i <= 200 ? i : 401 - i) / 200, radius = i <= 200 ? 54.5 : 45.5;
            fib_polygon_append (band, (FibPoint){ radius * cos (turn), radius * sin (turn) });
        }
        fib_polygon_move (band, gap, middle);
        fib_polygon_paint (band, 1, matter);
        g_autoptr (FibResult) result = fib_test_examine (matter, NULL, NULL);
        const FibFibre *fibre = fib_test_only_fibre (result);

        g_assert_cmpint (fibre->kind, ==, FIB_CLASS_SPLIT);
        fib_assert_measure (result, fibre, "centre_line_length", 50 * sweep, 0.005);
        fib_assert_measure (result, fibre, "wall_thickness_mean", 9, 0.01);
        g_assert_cmpfloat (fibre->profile.count * fibre->profile.step_px, >, 50 * sweep - 14);
        g_assert_cmpfloat (fib_test_measure (result, fibre, "wall_thickness_sd"), <, 0.2);
        g_assert_true (isnan (fib_test_measure (result, fibre, "outer_perimeter")));
        g_assert_true (isnan (fib_test_measure (result, fibre, "lumen_area")));
        g_assert_true (isnan (fib_test_measure (result, fibre, "z_value")));
    }
}

/* Twenty turns of a band 10 wide, 26 apart, whose faces a coarse ladder would pair across the gaps. */
static void
test_very_long_wall (void)
{
    const int steps = 6000;
    const double sweep = 40 * G_PI, first = 30, last = first + 20 * 26;
    g_autoptr (FibPlane) matter = fib_test_slide (1140, 1140);
    g_autoptr (GArray) band = fib_polygon_new ();

    for (int i = 0; i <= 2 * steps + 1; i++) {
        double share = (double) (i <= steps ? i : 2 * steps + 1 - i) / steps;
        double radius = first + share * (last - first) + (i <= steps ? 5 : -5);
        fib_polygon_append (
            band, (FibPoint){ 570 + radius * cos (share * sweep), 570 + radius * sin (share * sweep) });
    }
    fib_polygon_paint (band, 1, matter);

    FibRecipe recipe = fib_recipe_default ();
    recipe.value[FIB_PARAM_POLARITY] = FIB_POLARITY_BRIGHT;
    g_autoptr (FibResult) result = fib_test_examine (matter, NULL, &recipe);
    const FibFibre *fibre = fib_test_only_fibre (result);

    fib_assert_measure (result, fibre, "centre_line_length", sweep * (first + last) / 2, 0.002);
    fib_assert_measure (result, fibre, "wall_thickness_mean", 10, 0.01);
    g_assert_cmpfloat (fib_test_measure (result, fibre, "wall_thickness_sd"), <, 0.2);
}

/* A slab with nine holes, and a ring in each. */
static void
test_area_fraction_of_a_bundle (void)
{
    g_autoptr (FibPlane) matter = fib_test_slide (SIDE, SIDE);
    FibRecipe recipe = fib_recipe_default ();

    fib_test_draw_bar (matter, middle, 196, 196, 0, 1);
    for (int i = 0; i < 9; i++) {
        FibPoint centre = { middle.x + 62 * (i % 3 - 1), middle.y + 62 * (floor (i / 3.0) - 1) };
        fib_test_draw_bar (matter, centre, 52, 52, 0, -1);
        fib_test_draw_ring (matter, centre, 11, 9);
    }
    recipe.value[FIB_PARAM_POLARITY] = FIB_POLARITY_BRIGHT;
    recipe.value[FIB_PARAM_SEPARATE] = recipe.value[FIB_PARAM_SCRATCHES] = FALSE;

    g_autoptr (FibResult) result = fib_test_examine (matter, NULL, &recipe);
    FibCounts counts = fib_count_objects (&result, 1);
    g_assert_cmpuint (counts.by_class[FIB_CLASS_SHIVE], ==, 1);
    g_assert_cmpfloat_with_epsilon (counts.area_fraction,
                                    (196 * 196 - 9 * (52 * 52 - G_PI * (400 - 121))) / (SIDE * SIDE), 0.01);
}

static void
test_collapsed_wall (void)
{
    for (int degrees = 0; degrees <= 45; degrees += 15) {
        g_autoptr (FibPlane) matter = fib_test_slide (SIDE, SIDE);

        draw_stadium (matter, 140, 8.4, degrees * G_PI / 180, 1);
        draw_stadium (matter, 140, 0.4, degrees * G_PI / 180, -1);
        g_autoptr (FibResult) result = fib_test_examine (matter, NULL, NULL);
        const FibFibre *fibre = fib_test_only_fibre (result);

        g_assert_cmpint (fibre->kind, ==, FIB_CLASS_COLLAPSED);
        fib_assert_measure (result, fibre, "wall_thickness_mean", 8, 0.015);
        fib_assert_measure (result, fibre, "lumen_perimeter", 280 + 0.8 * G_PI, 0.02);
        fib_assert_measure (result, fibre, "lumen_area", 112, 0.15);
    }
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/shapes/every-rotation", test_every_rotation);
    g_test_add_func ("/shapes/angular-cells", test_angular_cells);
    g_test_add_func ("/shapes/quarter-pixel-steps", test_quarter_pixel_steps);
    g_test_add_func ("/shapes/every-measure-of-a-ring", test_every_measure_of_a_ring);
    g_test_add_func ("/shapes/collapse-index", test_collapse_index);
    g_test_add_func ("/shapes/profile-runs-in-order", test_profile_runs_in_order);
    g_test_add_func ("/shapes/split-wall", test_split_wall);
    g_test_add_func ("/shapes/very-long-wall", test_very_long_wall);
    g_test_add_func ("/shapes/area-fraction-of-a-bundle", test_area_fraction_of_a_bundle);
    g_test_add_func ("/shapes/collapsed-wall", test_collapsed_wall);
    return fib_test_run_with_engine ();
}
