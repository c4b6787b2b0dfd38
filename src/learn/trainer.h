#pragma once

#include "learn/net.h"

/* Trains a net on batches of square crops, which all processors share. The same calls give the same weights
 * on the same machine. */
typedef struct FibTrainer FibTrainer;

/* Fills the net's input with a crop that depends on `random` alone, runs it forward, fills in the slope of
 * its outputs, and returns the loss. Called on any thread. */
typedef double (*FibExerciseFunc) (FibNet *net, GRand *random, gpointer data);

/* Copies the weights. */
FibTrainer *fib_trainer_new (const FibNetShape *shape, const float *weights, int side, int batch,
                             guint32 seed);
void fib_trainer_free (FibTrainer *trainer);

/* Returns the batch's mean loss, which is not finite once training has diverged. */
double fib_trainer_step (FibTrainer *trainer, double rate, FibExerciseFunc exercise, gpointer data);

const float *fib_trainer_weights (const FibTrainer *trainer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibTrainer, fib_trainer_free)
