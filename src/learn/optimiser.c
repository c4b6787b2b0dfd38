#include "learn/optimiser.h"

#include "base/parallel.h"

#include <math.h>
#include <string.h>

#define MOMENTUM 0.9F
#define SQUARES_MOMENTUM 0.99F
/* Adam moves each weight by its rate, so a whole layer by more. */
#define ADAM_SHARE 0.3
/* Balances the random walk of the steps at a gain near that of fresh weights. */
#define DECAY 0.03
/* A rare wild batch may be this many times as long as the usual gradient before it is cut down. */
#define MOST_LENGTHS 2.5
#define TINY 1e-12F

/* So many rounds of this odd polynomial take any singular value from 0.003 to 1 to within a third of 1. */
#define EVENING_ROUNDS 5
static const float evening[] = { 3.4445F, -4.775F, 2.0315F };

struct FibOptimiser {
    FibNetLayer layers[FIB_NET_MOST_LAYERS];
    int count, steps;
    gsize weight_count;
    float *momentum, *squares;
    double usual_length;

    /* Of the step that is being taken. */
    float *weights;
    const float *gradient;
    float gain;
    double rate;
};

FibOptimiser *
fib_optimiser_new (const FibNetShape *shape)
{
    FibOptimiser *optimiser = g_new0 (FibOptimiser, 1);

    optimiser->count = fib_net_layers (shape, optimiser->layers);
    optimiser->weight_count = fib_net_weight_count (shape);
    optimiser->momentum = g_new0 (float, optimiser->weight_count);
    optimiser->squares = g_new0 (float, optimiser->weight_count);
    return optimiser;
}

void
fib_optimiser_free (FibOptimiser *optimiser)
{
    g_free (optimiser->momentum);
    g_free (optimiser->squares);
    g_free (optimiser);
}

static void
step_adam (const FibOptimiser *optimiser, gsize from, gsize to)
{
    float rate = (float) (ADAM_SHARE * optimiser->rate * sqrt (1 - pow (SQUARES_MOMENTUM, optimiser->steps)) /
                          (1 - pow (MOMENTUM, optimiser->steps)));

    for (gsize i = from; i < to; i++) {
        float slope = optimiser->gain * optimiser->gradient[i];

        optimiser->momentum[i] += (1 - MOMENTUM) * (slope - optimiser->momentum[i]);
        optimiser->squares[i] += (1 - SQUARES_MOMENTUM) * (slope * slope - optimiser->squares[i]);
        optimiser->weights[i] -= rate * optimiser->momentum[i] / (sqrtf (optimiser->squares[i]) + TINY);
    }
}

/* The square matrix that, multiplying `wide` from the left, brings all its singular values near 1. */
static float *
find_evener (const float *wide, int rows, int columns)
{
    int size = rows * rows;
    g_autofree float *room = g_new0 (float, 3 * (gsize) size);
    float *gram = room, *factor = room + size, *product = factor + size, *evener = g_new0 (float, size),
          trace = TINY;

    fib_matrix_multiply (wide, wide, TRUE, rows, rows, columns, gram);
    for (int i = 0; i < rows; i++)
        trace += gram[i * rows + i];
    for (int i = 0; i < size; i++)
        gram[i] /= trace;
    for (int i = 0; i < rows; i++)
        evener[i * rows + i] = 1 / sqrtf (trace);
    for (int round = 0; round < EVENING_ROUNDS; round++) {
        fib_matrix_multiply (gram, gram, FALSE, rows, rows, rows, factor);
        for (int i = 0; i < size; i++)
            factor[i] = evening[1] * gram[i] + evening[2] * factor[i];
        for (int i = 0; i < rows; i++)
            factor[i * rows + i] += evening[0];
        fib_matrix_multiply (factor, evener, FALSE, rows, rows, rows, product);
        memcpy (evener, product, size * sizeof (float));
        if (round + 1 < EVENING_ROUNDS) {
            fib_matrix_multiply (factor, gram, FALSE, rows, rows, rows, product);
            fib_matrix_multiply (product, factor, FALSE, rows, rows, rows, gram);
        }
    }
    return evener;
}

static void
step_evenly (const FibOptimiser *optimiser, const FibNetLayer *layer)
{
    int rows = layer->conv.outputs, columns = fib_conv_fan_in (layer->conv), size = rows * columns;
    float *weights = optimiser->weights + layer->first, *momentum = optimiser->momentum + layer->first;
    const float *gradient = optimiser->gradient + layer->first;
    g_autofree float *ahead = g_new0 (float, size), *step = g_new0 (float, size);
    float rate = (float) optimiser->rate, kept = (float) (1 - DECAY * optimiser->rate),
          gain = optimiser->gain;

    for (int i = 0; i < size; i++) {
        momentum[i] = MOMENTUM * momentum[i] + gain * gradient[i];
        ahead[i] = MOMENTUM * momentum[i] + gain * gradient[i];
    }

    g_autofree float *evener = find_evener (ahead, rows, columns);
    fib_matrix_multiply (evener, ahead, FALSE, rows, columns, rows, step);
    for (int i = 0; i < size; i++)
        weights[i] = kept * weights[i] - rate * step[i];
}

static void
step_layer (guint index, gpointer data)
{
    const FibOptimiser *optimiser = data;
    const FibNetLayer *layer = &optimiser->layers[index];
    gsize end = layer->first + fib_conv_weight_count (layer->conv);
    gboolean inner = index > 0 && (int) index + 1 < optimiser->count;

    if (inner)
        step_evenly (optimiser, layer);
    step_adam (optimiser, inner ? end - layer->conv.outputs : layer->first, end);
}

void
fib_optimiser_step (FibOptimiser *optimiser, float *weights, const float *gradient, double rate)
{
    double length = TINY;

    for (gsize i = 0; i < optimiser->weight_count; i++)
        length += gradient[i] * gradient[i];
    length = sqrt (length);

    double allowed = optimiser->steps++ ? MIN (length, MOST_LENGTHS * optimiser->usual_length) : length;
    optimiser->usual_length +=
        MAX (1 - MOMENTUM, 1.0 / optimiser->steps) * (allowed - optimiser->usual_length);
    optimiser->weights = weights;
    optimiser->gradient = gradient;
    optimiser->gain = (float) (allowed / length);
    optimiser->rate = rate;
    fib_parallel_for (optimiser->count, step_layer, optimiser, NULL);
}
