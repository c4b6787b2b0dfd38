#include "learn/trainer.h"

#include "base/parallel.h"
#include "learn/optimiser.h"

#include <math.h>
#include <string.h>

/* One thread's part of a batch: every so manieth crop, so that no sum depends on which thread is quicker. */
typedef struct {
    FibNet *net;
    float *gradient;
    double loss;
} Share;

struct FibTrainer {
    FibOptimiser *optimiser;
    float *weights;
    gsize count;
    Share *shares;
    int share_count, batch;
    guint32 seed, steps;

    FibExerciseFunc exercise;
    gpointer data;
};

FibTrainer *
fib_trainer_new (const FibNetShape *shape, const float *weights, int side, int batch, guint32 seed)
{
    FibTrainer *trainer = g_new0 (FibTrainer, 1);

    trainer->optimiser = fib_optimiser_new (shape);
    trainer->count = fib_net_weight_count (shape);
    trainer->weights = g_memdup2 (weights, trainer->count * sizeof (float));
    trainer->batch = batch;
    trainer->seed = seed;
    trainer->share_count = MIN (batch, (int) g_get_num_processors ());
    trainer->shares = g_new0 (Share, trainer->share_count);
    for (int i = 0; i < trainer->share_count; i++)
        trainer->shares[i] = (Share){ fib_net_new (shape, side, side, TRUE), g_new (float, trainer->count) };
    return trainer;
}

void
fib_trainer_free (FibTrainer *trainer)
{
    for (int i = 0; i < trainer->share_count; i++) {
        fib_net_free (trainer->shares[i].net);
        g_free (trainer->shares[i].gradient);
    }
    g_free (trainer->shares);
    g_free (trainer->weights);
    fib_optimiser_free (trainer->optimiser);
    g_free (trainer);
}

static void
work_share (guint index, gpointer data)
{
    const FibTrainer *trainer = data;
    Share *share = &trainer->shares[index];

    fib_net_load (share->net, trainer->weights);
    memset (share->gradient, 0, trainer->count * sizeof (float));
    share->loss = 0;
    for (guint32 crop = index; crop < (guint32) trainer->batch; crop += trainer->share_count) {
        g_autoptr (GRand) random =
            g_rand_new_with_seed_array ((guint32[]){ trainer->seed, trainer->steps, crop }, 3);

        share->loss += trainer->exercise (share->net, random, trainer->data);
        fib_net_backward (share->net, share->gradient);
    }
}

double
fib_trainer_step (FibTrainer *trainer, double rate, FibExerciseFunc exercise, gpointer data)
{
    Share *all = &trainer->shares[0];

    trainer->exercise = exercise;
    trainer->data = data;
    fib_parallel_for (trainer->share_count, work_share, trainer, NULL);
    for (int i = 1; i < trainer->share_count; i++) {
        all->loss += trainer->shares[i].loss;
        for (gsize k = 0; k < trainer->count; k++)
            all->gradient[k] += trainer->shares[i].gradient[k];
    }
    fib_optimiser_step (trainer->optimiser, trainer->weights, all->gradient, rate);
    trainer->steps++;
    for (gsize k = 0; k < trainer->count; k++)
        if (!isfinite (trainer->weights[k]))
            return NAN;
    return all->loss / trainer->batch;
}

const float *
fib_trainer_weights (const FibTrainer *trainer)
{
    return trainer->weights;
}
