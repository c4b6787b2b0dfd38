#include "ops/filter/susan.h"

#include "ops/filter/strip.h"

/* Beyond these the result no longer changes, and the shader's floats would leave their range. */
#define LEAST_THRESHOLD 0.1
#define GREATEST_THRESHOLD 1e9

FibImage *
fib_susan (FibGpu *gpu, const FibImage *grey, double threshold, int passes)
{
    g_assert (passes >= 1);

    double scale = sqrt (M_LOG2E) / CLAMP (threshold, LEAST_THRESHOLD, GREATEST_THRESHOLD);
    FibStripFilter filter = { "filter/susan.comp", NULL, FIB_FLOAT ("scale", (float) scale),
                              .is_heavy = TRUE };
    FibImage *result = fib_strip_filter (gpu, grey, filter);

    for (int pass = 1; pass < passes && !fib_gpu_failed (gpu); pass++) {
        g_autoptr (FibImage) before = result;
        result = fib_strip_filter (gpu, before, filter);
    }
    return result;
}
