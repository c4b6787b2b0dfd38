#pragma once

#include "report/chart.h"

/* The legend of fib_palette_ramp() over `values`: a band of colour above numbered ticks. Its pointed ends
 * stand for all that lies beyond. */
void fib_ramp_draw (FibAxis values, const FibChartStyle *style, cairo_t *cr, double width, double height);
