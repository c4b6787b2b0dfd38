#include "report/chart-marks.h"

void
fib_chart_stroke_as_sample (cairo_t *cr, guint sample)
{
    static const struct {
        int count;
        double lengths[4];
    } dashes[] = {
        { 0 }, { 2, { 6, 2.5 } }, { 2, { 1.6, 2 } }, { 4, { 7, 2, 1.6, 2 } }, { 2, { 3.5, 3.5 } }
    };
    guint which = sample % G_N_ELEMENTS (dashes);

    cairo_save (cr);
    fib_chart_set_colour (cr, fib_palette_sample (sample), 1);
    cairo_set_line_width (cr, FIB_SAMPLE_LINE_WIDTH);
    cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_dash (cr, dashes[which].lengths, dashes[which].count, 0);
    cairo_stroke (cr);
    cairo_restore (cr);
}

void
fib_chart_trace_marker (cairo_t *cr, guint sample, FibPoint at, double radius)
{
    static const struct {
        int corners;
        double turn, reach, waist; /* every other corner lies at `waist` times the reach */
    } shapes[] = { { 20, 0, 1, 1 },     { 4, 0.125, 1.25, 1 }, { 3, 0, 1.45, 1 },    { 4, 0, 1.35, 1 },
                   { 3, 0.5, 1.45, 1 }, { 10, 0, 1.6, 0.45 },  { 3, 0.25, 1.45, 1 }, { 8, 0.125, 1.7, 0.4 } };
    guint which = sample % G_N_ELEMENTS (shapes);

    cairo_new_sub_path (cr);
    for (int i = 0; i < shapes[which].corners; i++) {
        double angle = 2 * G_PI * (shapes[which].turn + (double) i / shapes[which].corners);
        double reach = radius * shapes[which].reach * (i % 2 ? shapes[which].waist : 1);
        cairo_line_to (cr, at.x + reach * sin (angle), at.y - reach * cos (angle));
    }
    cairo_close_path (cr);
}

PangoLayout *
fib_chart_lay_out_line (const FibChartStyle *style, const char *text, double most_width, FibPoint *size)
{
    PangoLayout *layout = pango_layout_new (style->text);
    g_autofree char *line = g_strdelimit (g_strdup (text), "\r\n\t", ' ');
    int width = 0, height = 0;

    pango_layout_set_auto_dir (layout, FALSE);
    pango_layout_set_width (layout, pango_units_from_double (MAX (1, most_width)));
    pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_text (layout, line, -1);
    pango_layout_get_pixel_size (layout, &width, &height);
    *size = (FibPoint){ width, height };
    return layout;
}

void
fib_chart_show_line (cairo_t *cr, const FibChartStyle *style, PangoLayout *layout, double x, double y)
{
    fib_chart_set_colour (cr, style->ink, 1);
    cairo_move_to (cr, round (x), round (y));
    pango_cairo_show_layout (cr, layout);
    cairo_new_path (cr);
}
