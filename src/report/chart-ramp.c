#include "report/chart-ramp.h"

/* A multiple of the ramp's own spans, so that the gradient is exact. */
#define STOPS 16

#define TICK_ROOM 4

void
fib_ramp_draw (FibAxis values, const FibChartStyle *style, cairo_t *cr, double width, double height)
{
    double line = fib_chart_text_size (style, "0").y, band = MAX (1, height - line - TICK_ROOM);
    FibPlot plot = { *style, values, { 0, 1 }, line, 0, MAX (line + 1, width - line), band, line };
    cairo_pattern_t *gradient = cairo_pattern_create_linear (plot.left, 0, plot.right, 0);

    for (int i = 0; i <= STOPS; i++) {
        double share = (double) i / STOPS;
        FibColour colour = fib_palette_ramp (share);
        cairo_pattern_add_color_stop_rgb (gradient, share, colour.red, colour.green, colour.blue);
    }
    cairo_move_to (cr, line / 3, band / 2);
    cairo_line_to (cr, plot.left, 0);
    cairo_line_to (cr, plot.right, 0);
    cairo_line_to (cr, width - line / 3, band / 2);
    cairo_line_to (cr, plot.right, band);
    cairo_line_to (cr, plot.left, band);
    cairo_set_source (cr, gradient);
    cairo_fill (cr);
    cairo_pattern_destroy (gradient);
    fib_plot_draw_x_ticks (&plot, cr);
}
