#include "analysis/fixture.h"
#include "synthetic/polygon.h"

#define ROWS 4
#define COLUMNS 5

static FibResult *
examine (const FibPlane *matter, gboolean dark)
{
    FibImaging imaging = { FIB_PIXEL_U8, dark ? 180 : 60, dark ? -120 : 120, .blur_px = 0.9, .noise = 5 };
    FibRecipe recipe = fib_recipe_default ();

    recipe.value[FIB_PARAM_PRESET] = FIB_PRESET_PACKED;
    return fib_test_examine (matter, &imaging, &recipe);
}

/* Of cell `index` in staggered rows. */
static FibPoint
centre_of (int index, double pitch)
{
    int row = index / COLUMNS;
    return (FibPoint){ (1 + index % COLUMNS + row % 2 / 2.0) * pitch, (1 + row * sqrt (0.75)) * pitch };
}

static FibPlane *
slide_for (double pitch)
{
    return fib_test_slide ((int) ((COLUMNS + 1.5) * pitch), (int) ((ROWS + 1) * pitch));
}

static void
draw_hexagon (FibPlane *matter, FibPoint centre, double width, double amount)
{
    g_autoptr (GArray) polygon = fib_polygon_new ();

    for (int i = 0; i < 6; i++) {
        double angle = (i + 0.5) * G_PI / 3;
        fib_polygon_append (
            polygon, fib_point_step (centre, (FibPoint){ cos (angle), sin (angle) }, width / sqrt (3)));
    }
    fib_polygon_paint (polygon, amount, matter);
}

/* Every cell is there once, intact, with these areas. */
static void
assert_cells (const FibResult *result, double pitch, double lumen_area, double wall_area,
              double wall_tolerance)
{
    guint sure = 0;

    /* A notch in the rim of the comb may pass for a cell, but not unmarked. */
    for (guint k = 0; k < result->fibres->len; k++)
        sure += ((const FibFibre *) result->fibres->pdata[k])->included &&
                !((const FibFibre *) result->fibres->pdata[k])->doubts;
    g_assert_cmpuint (sure, ==, (guint) (ROWS * COLUMNS));
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        int found = 0;
        for (guint k = 0; k < result->fibres->len; k++) {
            const FibFibre *fibre = result->fibres->pdata[k];
            if (!fibre->lumen || !fib_path_contains (fibre->lumen, centre_of (i, pitch)))
                continue;
            found++;
            g_assert_true (fibre->included);
            g_assert_cmpint (fibre->kind, ==, FIB_CLASS_INTACT);
            g_assert_cmpfloat_with_epsilon (fib_path_area (fibre->lumen), lumen_area, 0.04 * lumen_area);
            g_assert_cmpfloat_with_epsilon (fibre->shape.wall_area, wall_area, wall_tolerance * wall_area);
        }
        g_assert_cmpint (found, ==, 1);
    }
}

/* No seam shows, so each wall must be divided between its two cells. */
static void
test_honeycomb (void)
{
    static const struct {
        double pitch, wall, tolerance;
        gboolean dark;
    } combs[] = { { 50, 6, 0.12, FALSE }, { 50, 11, 0.12, TRUE }, { 110, 10, 0.12, TRUE } };

    for (gsize n = 0; n < G_N_ELEMENTS (combs); n++) {
        double pitch = combs[n].pitch, lumen = pitch - 2 * combs[n].wall;
        g_autoptr (FibPlane) matter = slide_for (pitch);

        for (int i = 0; i < ROWS * COLUMNS; i++) {
            draw_hexagon (matter, centre_of (i, pitch), pitch, 1);
            draw_hexagon (matter, centre_of (i, pitch), lumen, -1);
        }

        g_autoptr (FibResult) result = examine (matter, combs[n].dark);
        assert_cells (result, pitch, sqrt (0.75) * lumen * lumen,
                      sqrt (0.75) * (pitch * pitch - lumen * lumen), combs[n].tolerance);
    }
}

/* The gap that three touching rings enclose is no lumen. */
static void
test_close_packed_rings (void)
{
    static const struct {
        double lumen, wall, tolerance;
        gboolean dark;
    } rings[] = { { 10, 6, 0.12, FALSE }, { 20, 8, 0.1, TRUE }, { 36, 20, 0.08, FALSE } };

    for (gsize n = 0; n < G_N_ELEMENTS (rings); n++) {
        double lumen = rings[n].lumen, outer = lumen + rings[n].wall;
        g_autoptr (FibPlane) matter = slide_for (2 * outer);

        for (int i = 0; i < ROWS * COLUMNS; i++)
            fib_test_draw_ring (matter, centre_of (i, 2 * outer), lumen, rings[n].wall);

        g_autoptr (FibResult) result = examine (matter, rings[n].dark);
        assert_cells (result, 2 * outer, G_PI * lumen * lumen, G_PI * (outer * outer - lumen * lumen),
                      rings[n].tolerance);
    }
}

/* A thick wall keeps its own share of the contact, and the resin around the pair is no lumen. */
static void
test_unlike_neighbours (void)
{
    g_autoptr (FibPlane) matter = fib_test_slide (300, 200);
    static const double walls[] = { 16, 6 };

    fib_test_draw_ring (matter, (FibPoint){ 110, 100 }, 24, walls[0]);
    fib_test_draw_ring (matter, (FibPoint){ 180, 100 }, 24, walls[1]);

    g_autoptr (FibResult) result = examine (matter, FALSE);
    g_assert_cmpuint (result->fibres->len, ==, 2);
    for (guint i = 0; i < 2; i++) {
        const FibFibre *fibre = result->fibres->pdata[i];
        double area = G_PI * walls[i] * (2 * 24 + walls[i]);
        g_assert_cmpfloat_with_epsilon (fibre->shape.wall_area, area, 0.04 * area);
    }
}

static void
test_empty_field (void)
{
    g_autoptr (FibPlane) matter = fib_test_slide (200, 150);
    g_autoptr (FibResult) result = examine (matter, FALSE);

    g_assert_cmpuint (result->fibres->len, ==, 0);
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/packed/honeycomb", test_honeycomb);
    g_test_add_func ("/packed/close-packed-rings", test_close_packed_rings);
    g_test_add_func ("/packed/unlike-neighbours", test_unlike_neighbours);
    g_test_add_func ("/packed/empty-field", test_empty_field);
    return fib_test_run_with_engine ();
}
