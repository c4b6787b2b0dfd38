#include "report/chart-comparison.h"
#include "report/chart-marks.h"

#define KEY_LENGTH 34
#define GAP 6

/* Returns the height, and draws unless `cr` is NULL. */
static double
place_legend (const FibReport *report, const FibChartStyle *style, cairo_t *cr, double width)
{
    double line = fib_chart_text_size (style, "0").y, row = line + GAP / 2.0;
    FibPoint at = { 0, row / 2 };

    for (guint s = 0; s < report->count; s++) {
        FibPoint size;
        g_autoptr (PangoLayout) name = fib_chart_lay_out_line (
            style, report->samples[s].info->text[FIB_SAMPLE_NAME], width - KEY_LENGTH - GAP, &size);

        if (at.x > 0 && at.x + KEY_LENGTH + GAP + size.x > width)
            at = (FibPoint){ 0, at.y + row };
        if (cr) {
            cairo_move_to (cr, at.x, at.y);
            cairo_rel_line_to (cr, KEY_LENGTH, 0);
            fib_chart_stroke_as_sample (cr, s);
            fib_chart_trace_marker (cr, s, (FibPoint){ at.x + KEY_LENGTH / 2.0, at.y },
                                    FIB_SAMPLE_MARKER_RADIUS);
            fib_chart_set_colour (cr, fib_palette_sample (s), 1);
            cairo_fill (cr);
            fib_chart_show_line (cr, style, name, at.x + KEY_LENGTH + GAP, at.y - size.y / 2);
        }
        at.x += KEY_LENGTH + GAP + size.x + 1.5 * line;
    }
    return ceil (at.y + row / 2);
}

double
fib_legend_height (const FibReport *report, const FibChartStyle *style, double width)
{
    return place_legend (report, style, NULL, width);
}

void
fib_legend_draw (const FibReport *report, const FibChartStyle *style, cairo_t *cr, double width)
{
    place_legend (report, style, cr, width);
}
