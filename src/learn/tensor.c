#include "learn/tensor.h"

void
fib_tensor_pool (FibTensor fine, FibTensor coarse)
{
    int channels = fine.channels;

    for (int y = 0; y < coarse.height; y++) {
        for (int x = 0; x < coarse.width; x++) {
            const float *above = fib_tensor_at (fine, 2 * x, 2 * y),
                        *below = fib_tensor_at (fine, 2 * x, 2 * y + 1);
            float *restrict to = fib_tensor_at (coarse, x, y);

            for (int c = 0; c < channels; c++) {
                float upper = MAX (above[c], above[channels + c]),
                      lower = MAX (below[c], below[channels + c]);
                to[c] = MAX (upper, lower);
            }
        }
    }
}

void
fib_tensor_pool_back (FibTensor fine, FibTensor coarse, const float *coarse_slope, float *fine_slope)
{
    for (int y = 0; y < fine.height; y++) {
        for (int x = 0; x < fine.width; x++) {
            const float *value = fib_tensor_at (fine, x, y), *greatest = fib_tensor_at (coarse, x / 2, y / 2);
            const float *from = coarse_slope + (greatest - coarse.values);
            float *restrict to = fine_slope + (value - fine.values);

            for (int c = 0; c < fine.channels; c++) {
                float slope = from[c];
                to[c] += value[c] == greatest[c] ? slope : 0;
            }
        }
    }
}

void
fib_tensor_merge (FibTensor fine, FibTensor coarse, float *sum)
{
    for (int y = 0; y < fine.height; y++) {
        for (int x = 0; x < fine.width; x++) {
            const float *own = fib_tensor_at (fine, x, y), *shared = fib_tensor_at (coarse, x / 2, y / 2);
            float *to = sum + (own - fine.values);

            for (int c = 0; c < fine.channels; c++)
                to[c] = own[c] + shared[c];
        }
    }
}

void
fib_tensor_merge_back (FibTensor sum_slope, FibTensor coarse_slope)
{
    int channels = sum_slope.channels;

    for (int y = 0; y < coarse_slope.height; y++) {
        for (int x = 0; x < coarse_slope.width; x++) {
            const float *above = fib_tensor_at (sum_slope, 2 * x, 2 * y),
                        *below = fib_tensor_at (sum_slope, 2 * x, 2 * y + 1);
            float *restrict to = fib_tensor_at (coarse_slope, x, y);

            for (int c = 0; c < channels; c++)
                to[c] = above[c] + above[channels + c] + below[c] + below[channels + c];
        }
    }
}

void
fib_tensor_rectify_back (FibTensor rectified, float *slope)
{
    gsize count = fib_tensor_count (rectified);

    for (gsize i = 0; i < count; i++) {
        float kept = slope[i];
        slope[i] = rectified.values[i] > 0 ? kept : 0;
    }
}
