#pragma once

#include "report/chart.h"

/* Lays text out for paper and vector files: in the reports' typeface, unhinted, at `size` in cairo's units.
 * For use on the calling thread. */
PangoContext *fib_print_context_new (double size);

/* Dark on white. */
FibChartStyle fib_print_style (PangoContext *text);
