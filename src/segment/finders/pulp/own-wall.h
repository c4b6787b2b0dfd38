#pragma once

#include "segment/finders/pulp/cluster.h"

/* The wall that belongs to one lumen. Both rings run anticlockwise. */
typedef struct {
    FibPath *face;  /* the outer face: the cluster's own where it is free, an estimate along contacts */
    FibPath *claim; /* a little beyond that, except against a fibre that will make no claim of its own */
} FibOwnWall;

/* `wall_px` is about the wall's thickness. */
FibOwnWall fib_own_wall (const FibCluster *cluster, guint shore, double wall_px);
void fib_own_wall_clear (FibOwnWall *wall);
