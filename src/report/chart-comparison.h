#pragma once

/* Charts of several samples. A sample has a colour, a dash and a marker of its own, so that it is also told
 * apart in grey; the style's `mark` is not used. */

#include "report/chart.h"
#include "report/distribution.h"

/* Each sample's line and name, in as many rows as the width needs. A name too long for a row is shortened. */
double fib_legend_height (const FibReport *report, const FibChartStyle *style, double width);
void fib_legend_draw (const FibReport *report, const FibChartStyle *style, cairo_t *cr, double width);

/* Per cent of each sample in each bin: bars for one sample, lines over wider bins for several. `title` is
 * that of x. */
void fib_distribution_draw (const FibDistribution *distribution, const FibChartStyle *style, cairo_t *cr,
                            double width, double height, const char *title);

/* How far each later sample's mean of each headline measure lies from the first sample's, in per cent of the
 * latter. Measures that cannot be compared in any sample are left out. It borrows nothing from the report. */
typedef struct FibDifferences FibDifferences;

FibDifferences *fib_differences_new (const FibReport *report);
void fib_differences_free (FibDifferences *differences);

/* The height at which no rows crowd each other. */
double fib_differences_height (const FibDifferences *differences, const FibChartStyle *style);

/* A forest plot: a marker on each difference and a line through its 95 % interval. The marker is hollow
 * unless the interval is clear of zero. */
void fib_differences_draw (const FibDifferences *differences, const FibChartStyle *style, cairo_t *cr,
                           double width, double height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibDifferences, fib_differences_free)
