#pragma once

#include <glib.h>

/* Rows top to bottom with no padding, and all channels of a pixel side by side. It does not own its values.
 */
typedef struct {
    int width, height, channels;
    float *values;
} FibTensor;

static inline gsize
fib_tensor_count (FibTensor tensor)
{
    return (gsize) tensor.width * tensor.height * tensor.channels;
}

static inline float *
fib_tensor_at (FibTensor tensor, int x, int y)
{
    return tensor.values + ((gsize) y * tensor.width + x) * tensor.channels;
}

/* The layers without weights. `fine` has twice the sides of `coarse`. A slope is the derivative of the loss
 * by each value of a tensor. */

/* The greatest of each 2 × 2 pixels. */
void fib_tensor_pool (FibTensor fine, FibTensor coarse);

/* Adds the coarse slope to that of the fine pixels that were the greatest. */
void fib_tensor_pool_back (FibTensor fine, FibTensor coarse, const float *coarse_slope, float *fine_slope);

/* sum = fine + coarse, each pixel of which covers four. `sum` may be the values of `fine`. */
void fib_tensor_merge (FibTensor fine, FibTensor coarse, float *sum);

/* Sets the coarse slope from the sum's. */
void fib_tensor_merge_back (FibTensor sum_slope, FibTensor coarse_slope);

/* Clears the slope where rectifying has made the value 0. */
void fib_tensor_rectify_back (FibTensor rectified, float *slope);
