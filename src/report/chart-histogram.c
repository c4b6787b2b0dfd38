#include "report/chart-histogram.h"

#include <glib/gi18n.h>

/* Rounding the width up leaves between these and two fifths as many. */
#define LEAST_WANTED_BINS 8
#define BINS_PER_ROOT 2.5

/* Narrower bins, as a share of the values' size, would have bounds that print alike. */
#define LEAST_WIDTH_SHARE 1e-4

/* 0.3 / 0.1 is just under 3. */
#define SLACK 1e-9

#define UNMARKED_ALPHA 0.22

static double
whole_steps (double value, double step)
{
    return floor (value / step + SLACK);
}

FibBins
fib_bins_new (const double *values, gsize count)
{
    FibBins bins = { .step = 1 };
    double least = INFINITY, most = -INFINITY;

    if (count == 0)
        return bins;
    for (gsize i = 0; i < count; i++) {
        least = fmin (least, values[i]);
        most = fmax (most, values[i]);
    }

    double wanted = CLAMP (BINS_PER_ROOT * sqrt ((double) count), LEAST_WANTED_BINS, FIB_MOST_BINS - 2);
    double size = fmax (fabs (least), fabs (most));
    if (size > 0)
        bins.step = fib_chart_round_up (
            fmax ((most > least ? most - least : size) / wanted, LEAST_WIDTH_SHARE * size));
    bins.first = whole_steps (least, bins.step);
    bins.count = (int) (whole_steps (most, bins.step) - bins.first) + 1;
    for (gsize i = 0; i < count; i++)
        bins.all[fib_bins_find (&bins, values[i])]++;
    return bins;
}

int
fib_bins_find (const FibBins *bins, double value)
{
    double index = whole_steps (value, bins->step) - bins->first;
    return (int) CLAMP (index, 0, bins->count - 1);
}

double
fib_bins_bound (const FibBins *bins, int index)
{
    return (bins->first + index) * bins->step;
}

FibPlot
fib_bins_plot (const FibBins *bins, const FibChartStyle *style, double width, double height)
{
    FibAxis x = { fib_bins_bound (bins, 0), fib_bins_bound (bins, MAX (1, bins->count)) };
    guint highest = 1;

    for (int i = 0; i < bins->count; i++)
        highest = MAX (highest, bins->all[i]);
    return fib_plot_new (style, width, height, x, (FibAxis){ 0, highest, TRUE });
}

static void
fill_bars (const FibBins *bins, const guint *counts, const FibPlot *plot, cairo_t *cr)
{
    for (int i = 0; i < bins->count; i++) {
        FibPoint from = fib_plot_to_chart (plot, (FibPoint){ fib_bins_bound (bins, i), counts[i] });
        FibPoint to = fib_plot_to_chart (plot, (FibPoint){ fib_bins_bound (bins, i + 1), 0 });
        /* A lone outlier must show beside a bar of hundreds. */
        double height = MAX (2, to.y - round (from.y));

        if (counts[i] > 0)
            cairo_rectangle (cr, round (from.x), to.y - height, MAX (1, round (to.x) - round (from.x) - 1),
                             height);
    }
    cairo_fill (cr);
}

void
fib_bins_draw (const FibBins *bins, const FibPlot *plot, cairo_t *cr, const char *title)
{
    gboolean any_marked = FALSE;

    for (int i = 0; i < bins->count; i++)
        any_marked |= bins->marked[i] > 0;
    fib_plot_draw_axes (plot, cr, title, _ ("Fibres"));
    if (any_marked) {
        fib_chart_set_colour (cr, plot->style.ink, UNMARKED_ALPHA);
        fill_bars (bins, bins->all, plot, cr);
    }
    fib_chart_set_colour (cr, plot->style.mark, 1);
    fill_bars (bins, any_marked ? bins->marked : bins->all, plot, cr);
}
