#pragma once

/* A U-Net. Going down, each level has two 3 × 3 convolutions and then pools. Coming up, a 1 × 1 convolution
 * narrows the level below, which is added to the level's own values and passes one more 3 × 3. A last 1 × 1
 * gives the outputs. The 3 × 3 convolutions are rectified. */

#include "learn/conv.h"

#define FIB_NET_MOST_LEVELS 5
#define FIB_NET_MOST_LAYERS (4 * FIB_NET_MOST_LEVELS - 1)

typedef struct {
    int inputs, outputs, levels;
    int widths[FIB_NET_MOST_LEVELS]; /* the channels of each level, finest first */
} FibNetShape;

typedef struct {
    FibConvShape conv;
    int level;
    gsize first; /* of its weights, among the net's */
} FibNetLayer;

/* In the order that they run, which is that of the weights. Returns how many there are. */
int fib_net_layers (const FibNetShape *shape, FibNetLayer layers[FIB_NET_MOST_LAYERS]);

gsize fib_net_weight_count (const FibNetShape *shape);

/* Weights to start learning from. */
float *fib_net_random_weights (const FibNetShape *shape, guint32 seed);

/* The sides of an input are multiples of this. */
static inline int
fib_net_grain (const FibNetShape *shape)
{
    return 1 << (shape->levels - 1);
}

/* The outputs in a block of whole grains depend on no input further from the block than this. */
static inline int
fib_net_reach (const FibNetShape *shape)
{
    return 5 * fib_net_grain (shape);
}

/* For inputs of one size. It works on the calling thread, and one thread may use it at a time. */
typedef struct FibNet FibNet;

FibNet *fib_net_new (const FibNetShape *shape, int width, int height, gboolean learning);
void fib_net_free (FibNet *net);

/* The weights must outlast their use. */
void fib_net_load (FibNet *net, const float *weights);

/* For the caller to fill before each run. */
FibTensor fib_net_input (const FibNet *net);

/* The outputs hold until the next run. */
FibTensor fib_net_forward (FibNet *net);

/* Only when learning: the caller fills in the slope of the last run's outputs, and going back adds to the
 * gradient of the weights. */
FibTensor fib_net_output_slope (const FibNet *net);
void fib_net_backward (FibNet *net, float *gradient);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibNet, fib_net_free)
