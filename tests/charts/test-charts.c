#include "report/chart-histogram.h"
#include "report/chart-profile.h"
#include "report/chart-ramp.h"

#define WIDTH 320
#define HEIGHT 200
#define RED 0xffff0000

/* Black ink and red marks on a clear sheet, with a margin round the chart in which nothing may be drawn. */
#define MARGIN 30

typedef struct {
    cairo_surface_t *surface;
    cairo_t *cr;
    FibChartStyle style;
} Sheet;

static void
set_up (Sheet *sheet, gconstpointer data)
{
    PangoFontDescription *font = pango_font_description_from_string ("Sans 12px");

    sheet->surface =
        cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN);
    sheet->cr = cairo_create (sheet->surface);
    cairo_translate (sheet->cr, MARGIN, MARGIN);
    sheet->style = (FibChartStyle){ pango_cairo_create_context (sheet->cr), .mark = { 1, 0, 0 } };
    pango_context_set_font_description (sheet->style.text, font);
    pango_font_description_free (font);
}

static guint32
pixel_at (const Sheet *sheet, FibPoint at)
{
    cairo_surface_flush (sheet->surface);
    const guint32 *pixels = (const guint32 *) (void *) cairo_image_surface_get_data (sheet->surface);
    return pixels[(int) (at.y + MARGIN) * (WIDTH + 2 * MARGIN) + (int) (at.x + MARGIN)];
}

static void
tear_down (Sheet *sheet, gconstpointer data)
{
    g_assert_cmpint (cairo_status (sheet->cr), ==, CAIRO_STATUS_SUCCESS);
    for (int y = -MARGIN; y < HEIGHT + MARGIN; y++)
        for (int x = -MARGIN; x < WIDTH + MARGIN; x++)
            if (!fib_rect_contains (fib_rect_grow ((FibRect){ 0, 0, WIDTH, HEIGHT }, 1), x, y))
                g_assert_cmphex (pixel_at (sheet, (FibPoint){ x, y }), ==, 0);
    g_object_unref (sheet->style.text);
    cairo_destroy (sheet->cr);
    cairo_surface_destroy (sheet->surface);
}

static void
test_bins_hold_their_lower_bound (void)
{
    const double values[] = { 0.1, 0.2, 0.3, 0.3, 0.35, 0.6, 0.7 };
    const guint want[] = { 1, 1, 3, 0, 0, 1, 1 };
    FibBins bins = fib_bins_new (values, G_N_ELEMENTS (values));

    g_assert_cmpfloat_with_epsilon (bins.step, 0.1, 1e-12);
    g_assert_cmpfloat_with_epsilon (fib_bins_bound (&bins, 0), 0.1, 1e-12);
    g_assert_cmpmem (bins.all, bins.count * sizeof (guint), want, sizeof want);
    g_assert_cmpint (fib_bins_new (NULL, 0).count, ==, 0);
}

/* Of any size and spread, none included. */
static void
test_any_values_fit (Sheet *sheet, gconstpointer data)
{
    for (int round = 0; round < 100; round++) {
        int count = g_test_rand_int_range (1, round % 2 ? 5 : 2000);
        double base = round % 3 ? pow (10, g_test_rand_double_range (-8, 10)) : 0;
        double spread = round % 5 ? pow (10, g_test_rand_double_range (-12, 10)) : 0;
        g_autofree double *values = g_new (double, count);
        guint total = 0;

        for (int i = 0; i < count; i++)
            values[i] = base + spread * g_test_rand_double ();

        FibBins bins = fib_bins_new (values, count);
        g_assert_cmpint (bins.count, <=, FIB_MOST_BINS);
        for (int i = 0; i < bins.count; i++)
            total += bins.all[i];
        g_assert_cmpuint (total, ==, count);
        for (int i = 0; i < count; i++) {
            double place = (values[i] - fib_bins_bound (&bins, fib_bins_find (&bins, values[i]))) / bins.step;
            g_assert_cmpfloat_with_epsilon (place, 0.5, 0.5001);
        }

        FibPlot plot = fib_bins_plot (&bins, &sheet->style, WIDTH, HEIGHT);
        fib_bins_draw (&bins, &plot, sheet->cr, "<b>R&D");
    }
}

static void
test_bars_show_their_marked_part (Sheet *sheet, gconstpointer data)
{
    const double values[] = { 1, 1, 1, 1, 4, 4, 8 };
    FibBins bins = fib_bins_new (values, G_N_ELEMENTS (values));
    FibPlot plot = fib_bins_plot (&bins, &sheet->style, WIDTH, HEIGHT);

    bins.marked[0] = 1;
    fib_bins_draw (&bins, &plot, sheet->cr, "Width");
    g_assert_cmphex (pixel_at (sheet, fib_plot_to_chart (&plot, (FibPoint){ 1.5, 0.9 })), ==, RED);
    g_assert_cmphex (pixel_at (sheet, fib_plot_to_chart (&plot, (FibPoint){ 1.5, 1.1 })), ==, 0x38000000);
    g_assert_cmphex (pixel_at (sheet, fib_plot_to_chart (&plot, (FibPoint){ 4.5, 1.9 })), ==, 0x38000000);
    g_assert_cmphex (pixel_at (sheet, fib_plot_to_chart (&plot, (FibPoint){ 4.5, 2.1 })), ==, 0);
}

static void
test_profile_is_to_scale (Sheet *sheet, gconstpointer data)
{
    FibRung rungs[101];
    FibProfile profile = { rungs, G_N_ELEMENTS (rungs), 2 };

    for (int i = 0; i < profile.count; i++)
        rungs[i] = (FibRung){ .thickness_px = i < 50 ? 10 : 20 };

    FibPlot plot = fib_profile_plot (&profile, 0.25, &sheet->style, WIDTH, HEIGHT);
    fib_profile_draw (&profile, 0.25, &plot, sheet->cr, 80);
    g_assert_cmpfloat (plot.x.high, ==, 50);
    g_assert_cmphex (pixel_at (sheet, fib_plot_to_chart (&plot, (FibPoint){ 10, 2.5 })) >> 16 & 0xff, >, 150);
    g_assert_cmphex (pixel_at (sheet, fib_plot_to_chart (&plot, (FibPoint){ 10, 2.7 })), ==, 0);
    g_assert_cmphex (pixel_at (sheet, fib_plot_to_chart (&plot, (FibPoint){ 40, 5 })), ==, 0xff000000);
    g_assert_cmpint (fib_profile_rung_at (&profile, &plot, fib_plot_to_chart (&plot, (FibPoint){ 40, 0 }).x),
                     ==, 80);
    g_assert_cmpint (fib_profile_rung_at (&profile, &plot, -100), ==, 0);
    g_assert_cmpint (fib_profile_rung_at (&profile, &plot, 1000), ==, 100);
}

static void
test_ramp_has_the_palette (Sheet *sheet, gconstpointer data)
{
    fib_ramp_draw ((FibAxis){ 1e6, 3e7 }, &sheet->style, sheet->cr, WIDTH, 40);
    for (int i = 0; i <= 2; i++) {
        guint32 pixel = pixel_at (sheet, (FibPoint){ 12 + i * (WIDTH / 2.0 - 12), 10 });
        g_assert_cmpfloat_with_epsilon (pixel >> 8 & 0xff, 255 * fib_palette_ramp (i / 2.0).green, 2);
    }
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/charts/bins-hold-their-lower-bound", test_bins_hold_their_lower_bound);
    g_test_add ("/charts/any-values-fit", Sheet, NULL, set_up, test_any_values_fit, tear_down);
    g_test_add ("/charts/bars-show-their-marked-part", Sheet, NULL, set_up, test_bars_show_their_marked_part,
                tear_down);
    g_test_add ("/charts/profile-is-to-scale", Sheet, NULL, set_up, test_profile_is_to_scale, tear_down);
    g_test_add ("/charts/ramp-has-the-palette", Sheet, NULL, set_up, test_ramp_has_the_palette, tear_down);
    return g_test_run ();
}
