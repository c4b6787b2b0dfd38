#pragma once

/* What the charts of several samples share: the dash and marker of each sample, and lines of text. */

#include "report/chart.h"

#define FIB_SAMPLE_LINE_WIDTH 1.6
#define FIB_SAMPLE_MARKER_RADIUS 3.2

/* The data keep clear of the chart's edge. */
#define FIB_CHART_HEADROOM 1.08

void fib_chart_stroke_as_sample (cairo_t *cr, guint sample);
void fib_chart_trace_marker (cairo_t *cr, guint sample, FibPoint at, double radius);

/* On one line, which is shortened in its middle if need be. */
PangoLayout *fib_chart_lay_out_line (const FibChartStyle *style, const char *text, double most_width,
                                     FibPoint *size);
void fib_chart_show_line (cairo_t *cr, const FibChartStyle *style, PangoLayout *layout, double x, double y);
