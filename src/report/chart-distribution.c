#include "report/chart-comparison.h"
#include "report/chart-marks.h"

#include <glib/gi18n.h>

/* More shaded areas than this over each other turn to mud. */
#define MOST_SHADED_SAMPLES 2
#define SHADE_ALPHA 0.14

/* Bins that suit all samples pooled would make each one's line a saw. */
#define POINTS_PER_ROOT 1.5
#define LEAST_POINTS 10
#define MOST_POINTS 26

/* `across` runs from 0 to 1 over the bin. */
static FibPoint
top_of_bin (const FibDistribution *distribution, const FibPlot *plot, guint sample, int bin, double across)
{
    const FibBins *bins = &distribution->bins;

    return fib_plot_to_chart (plot, (FibPoint){ fib_bins_bound (bins, bin) + across * bins->step,
                                                100 * fib_distribution_share (distribution, sample, bin) });
}

static void
draw_bars (const FibDistribution *distribution, const FibPlot *plot, cairo_t *cr)
{
    for (int i = 0; i < distribution->bins.count; i++) {
        FibPoint from = top_of_bin (distribution, plot, 0, i, 0),
                 to = top_of_bin (distribution, plot, 0, i, 1);
        /* A lone outlier must show beside a bar of hundreds. */
        double height = MAX (1, plot->bottom - from.y);

        if (fib_distribution_share (distribution, 0, i) > 0)
            cairo_rectangle (cr, from.x, plot->bottom - height, MAX (1, to.x - from.x - 1), height);
    }
    fib_chart_set_colour (cr, fib_palette_sample (0), 1);
    cairo_fill (cr);
}

static void
trace_curve (const FibDistribution *distribution, const FibPlot *plot, cairo_t *cr, guint sample)
{
    for (int i = 0; i < distribution->bins.count; i++) {
        FibPoint at = top_of_bin (distribution, plot, sample, i, 0.5);
        cairo_line_to (cr, at.x, at.y);
    }
}

static void
draw_curve (const FibDistribution *distribution, const FibPlot *plot, cairo_t *cr, guint sample)
{
    int last = distribution->bins.count - 1;
    gboolean any = FALSE;

    for (int i = 0; i <= last; i++) {
        if (fib_distribution_share (distribution, sample, i) > 0) {
            fib_chart_trace_marker (cr, sample, top_of_bin (distribution, plot, sample, i, 0.5),
                                    0.7 * FIB_SAMPLE_MARKER_RADIUS);
            any = TRUE;
        }
    }
    if (!any)
        return;
    fib_chart_set_colour (cr, fib_palette_sample (sample), 1);
    cairo_fill (cr);
    trace_curve (distribution, plot, cr, sample);
    fib_chart_stroke_as_sample (cr, sample);
    if (distribution->samples > MOST_SHADED_SAMPLES)
        return;
    trace_curve (distribution, plot, cr, sample);
    cairo_line_to (cr, top_of_bin (distribution, plot, sample, last, 0.5).x, plot->bottom);
    cairo_line_to (cr, top_of_bin (distribution, plot, sample, 0, 0.5).x, plot->bottom);
    fib_chart_set_colour (cr, fib_palette_sample (sample), SHADE_ALPHA);
    cairo_fill (cr);
}

/* With neighbouring bins joined, to suit the size of one sample. */
static FibDistribution *
new_coarser (const FibDistribution *fine)
{
    FibDistribution *coarse = g_new (FibDistribution, 1);
    double total = 0;

    for (int i = 0; i < fine->bins.count; i++)
        total += fine->bins.all[i];
    double points = CLAMP (POINTS_PER_ROOT * sqrt (total / fine->samples), LEAST_POINTS, MOST_POINTS);
    double joined = MAX (1, ceil (fine->bins.count / points));

    *coarse = (FibDistribution){ .bins = { floor (fine->bins.first / joined), fine->bins.step * joined },
                                 .samples = fine->samples,
                                 .shares = g_new0 (double, (gsize) FIB_MOST_BINS * fine->samples) };
    for (int i = 0; i < fine->bins.count; i++) {
        int bin = (int) (floor ((fine->bins.first + i) / joined) - coarse->bins.first);
        coarse->bins.count = bin + 1;
        for (guint s = 0; s < fine->samples; s++)
            coarse->shares[(gsize) s * FIB_MOST_BINS + bin] += fib_distribution_share (fine, s, i);
    }
    return coarse;
}

void
fib_distribution_draw (const FibDistribution *distribution, const FibChartStyle *style, cairo_t *cr,
                       double width, double height, const char *title)
{
    g_autoptr (FibDistribution) coarser = distribution->samples > 1 ? new_coarser (distribution) : NULL;

    distribution = coarser ? coarser : distribution;

    const FibBins *bins = &distribution->bins;
    FibAxis x = { fib_bins_bound (bins, 0), fib_bins_bound (bins, MAX (1, bins->count)) };
    g_autofree char *y_title = fib_chart_title (_ ("Share"), "%");
    double highest = 0;

    for (guint s = 0; s < distribution->samples; s++)
        for (int i = 0; i < bins->count; i++)
            highest = fmax (highest, 100 * fib_distribution_share (distribution, s, i));
    FibPlot plot = fib_plot_new (style, width, height, x,
                                 (FibAxis){ 0, highest > 0 ? FIB_CHART_HEADROOM * highest : 100 });

    fib_plot_draw_axes (&plot, cr, title, y_title);
    if (bins->count == 0)
        fib_chart_text (cr, style, _ ("No fibres"), (FibPoint){ width / 2, (plot.top + plot.bottom) / 2 },
                        (FibPoint){ 0.5, 1 });
    else if (distribution->samples == 1)
        draw_bars (distribution, &plot, cr);
    else
        for (guint s = 0; s < distribution->samples; s++)
            draw_curve (distribution, &plot, cr, s);
}
