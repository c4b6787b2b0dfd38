#pragma once

#include "learn/net.h"

/* Moves a net's weights against their gradient. The inner layers take steps in which every direction of the
 * momentum counts alike (Muon), so they learn evenly with no normalising layers between them. The first and
 * last layers and the biases follow Adam. */
typedef struct FibOptimiser FibOptimiser;

FibOptimiser *fib_optimiser_new (const FibNetShape *shape);
void fib_optimiser_free (FibOptimiser *optimiser);

/* `rate` is about the most that a step changes a layer's gain in any direction. The gradient's scale does not
 * matter. */
void fib_optimiser_step (FibOptimiser *optimiser, float *weights, const float *gradient, double rate);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibOptimiser, fib_optimiser_free)
