#pragma once

/* Local wall thickness against the distance along the centre line. The profile is not empty. With a pixel
 * size of 0, lengths are in pixels. */

#include "report/chart.h"

FibPlot fib_profile_plot (const FibProfile *profile, double pixel_size_um, const FibChartStyle *style,
                          double width, double height);

/* `marked` is the rung to point out, or -1. */
void fib_profile_draw (const FibProfile *profile, double pixel_size_um, const FibPlot *plot, cairo_t *cr,
                       int marked);

/* The nearest one. */
int fib_profile_rung_at (const FibProfile *profile, const FibPlot *plot, double chart_x);
