#pragma once

#include "gpu/image.h"

typedef struct {
    const FibImage *filtered, *classes; /* grey */
    const FibImage *skeleton;           /* mask */
    const FibImage *distances;          /* float */
    gboolean invert;                    /* the filtered grey */
    int distance_steps;                 /* to a pixel */
} FibChannels;

/* The four as R, G, B and A of one rgba16ui texture, a texel a pixel. */
FibTexture *fib_compose (FibGpu *gpu, const FibChannels *channels);
