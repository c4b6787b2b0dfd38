#pragma once

#include "base/plane.h"

/* A summit stands on its own if it is higher than its saddle by `rise` plus `share` of its height. */
typedef struct {
    double rise, share;
} FibProminence;

typedef struct {
    FibPoint summit;
    double rival; /* of the greatest summit that it swallowed, as a share of the prominence needed */
} FibHill;

/* A watershed of the pixels above 0 in an F32 plane. Returns U32 labels from 1, and adds a FibHill for each
 * to `hills`. */
FibPlane *fib_hills_label (const FibPlane *heights, FibProminence needed, GArray *hills);
