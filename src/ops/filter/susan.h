#pragma once

#include "gpu/image.h"

/* SUSAN smoothing, `passes` times (at least once). Each pixel becomes the mean of the 37-pixel disc around
 * it, without itself, weighted by exp(-r²/16 - (Δ/threshold)²); where the weights sum to under 1e-4 it
 * becomes the median of the cross. `threshold` is in the image's levels. Beyond the edge the nearest pixel
 * repeats. */
FibImage *fib_susan (FibGpu *gpu, const FibImage *grey, double threshold, int passes);
