#include "ops/filter/median.h"

#include "ops/filter/strip.h"

FibImage *
fib_median (FibGpu *gpu, const FibImage *grey, FibMedianShape shape)
{
    static const char *const defines[] = {
        [FIB_MEDIAN_CROSS] = "SHAPE=CROSS",
        [FIB_MEDIAN_3X3] = "SHAPE=SQUARE_3",
        [FIB_MEDIAN_5X5] = "SHAPE=SQUARE_5",
        [FIB_MEDIAN_ROUND] = "SHAPE=ROUND",
    };

    g_assert (shape < G_N_ELEMENTS (defines));
    return fib_strip_filter (gpu, grey, (FibStripFilter){ "filter/median.comp", defines[shape] });
}
