#pragma once

/* Convolutions and matrix products: all that is asked of oneDNN. Every call works on the calling thread
 * alone, so callers share the work out themselves and no pool of threads competes with the software
 * renderer's. */

#include "learn/tensor.h"

/* Its weights are [output][y][x][input], followed by a bias for each output. Beyond the edges lie zeros. */
typedef struct {
    int inputs, outputs;
    int side; /* 1 or 3 */
    gboolean rectified;
} FibConvShape;

static inline int
fib_conv_fan_in (FibConvShape shape)
{
    return shape.side * shape.side * shape.inputs;
}

static inline gsize
fib_conv_weight_count (FibConvShape shape)
{
    return (gsize) shape.outputs * (fib_conv_fan_in (shape) + 1);
}

/* For tensors of one size. One thread may use it at a time. */
typedef struct FibConv FibConv;

FibConv *fib_conv_new (FibConvShape shape, int width, int height, gboolean learning);
void fib_conv_free (FibConv *conv);

/* The weights must outlast their use. */
void fib_conv_load (FibConv *conv, const float *weights);

void fib_conv_forward (FibConv *conv, const float *input, float *output);

/* From the slope before rectifying: adds to the gradient of the weights, and sets the input's slope unless
 * that is NULL. Only when learning. */
void fib_conv_backward (FibConv *conv, const float *input, const float *slope, float *gradient,
                        float *input_slope);

/* product = a × b, or a × bᵀ, which has `rows` and `columns`; `depth` is the side that the two share. */
void fib_matrix_multiply (const float *a, const float *b, gboolean b_transposed, int rows, int columns,
                          int depth, float *product);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibConv, fib_conv_free)
