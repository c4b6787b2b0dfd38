#pragma once

#include "report/chart.h"

#define FIB_MOST_BINS 48

/* Counts of fibres in even bins with round bounds. A bin holds its lower bound. A plain value. */
typedef struct {
    double first, step; /* the first bin starts at first × step */
    int count;          /* 0 when there are no values */
    guint all[FIB_MOST_BINS];
    guint marked[FIB_MOST_BINS]; /* the part of each that stands out; the caller counts these */
} FibBins;

/* The values are finite. */
FibBins fib_bins_new (const double *values, gsize count);

/* The nearest bin, of bins that are not empty. */
int fib_bins_find (const FibBins *bins, double value);

/* The lower bound of a bin; with `count`, the upper bound of the last. */
double fib_bins_bound (const FibBins *bins, int index);

FibPlot fib_bins_plot (const FibBins *bins, const FibChartStyle *style, double width, double height);
void fib_bins_draw (const FibBins *bins, const FibPlot *plot, cairo_t *cr, const char *title);
