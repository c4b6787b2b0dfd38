#include "report/svg.h"

#include "report/chart-comparison.h"
#include "report/print.h"

#include <cairo-svg.h>
#include <glib/gi18n.h>

#define CHART_WIDTH 600
#define CHART_HEIGHT 360
#define MARGIN 16
#define FONT_SIZE 13

static cairo_status_t
append (void *bytes, const unsigned char *data, unsigned int length)
{
    g_byte_array_append (bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

GBytes *
fib_svg_distribution (const FibReport *report, const FibMeasure *measure)
{
    g_autoptr (FibDistribution) distribution = fib_distribution_new (report, measure);
    PangoContext *text = fib_print_context_new (FONT_SIZE);
    g_autofree char *title = fib_chart_title (
        _ (measure->label), fib_measure_unit_symbol (measure, fib_report_is_calibrated (report)));
    FibChartStyle style = fib_print_style (text);
    double legend = fib_legend_height (report, &style, CHART_WIDTH) + MARGIN / 2.0;
    GByteArray *bytes = g_byte_array_new ();
    cairo_surface_t *surface = cairo_svg_surface_create_for_stream (append, bytes, CHART_WIDTH + 2 * MARGIN,
                                                                    CHART_HEIGHT + legend + 2 * MARGIN);
    cairo_t *cr = cairo_create (surface);

    cairo_set_source_rgb (cr, 1, 1, 1);
    cairo_paint (cr);
    cairo_translate (cr, MARGIN, MARGIN);
    fib_legend_draw (report, &style, cr, CHART_WIDTH);
    cairo_translate (cr, 0, legend);
    fib_distribution_draw (distribution, &style, cr, CHART_WIDTH, CHART_HEIGHT, title);
    cairo_destroy (cr);
    cairo_surface_finish (surface);
    cairo_surface_destroy (surface);
    g_object_unref (text);
    return g_byte_array_free_to_bytes (bytes);
}
