#pragma once

#include "segment/finders/stability/bits.h"
#include "segment/finders/stability/relief.h"

/* A place where water leaves a basin. Points are in the image. */
typedef struct {
    GArray *dam;        /* the crop's pixels, as ints, that would stop it */
    FibPoint across[2]; /* off the wall: in the basin, and outside */
    FibPoint along[2];  /* well within the wall, on either side */
    double wall_px;     /* how thick the wall is there, gap and all */
} FibLeak;

/* The FibLeak of each place where `basin` drains through the background of `mask`, or with `over_wall`, over
 * the wall at the basin's saddle. */
GArray *fib_leaks_find (const FibRelief *relief, const GArray *basin, const FibBits *mask,
                        const FibPlane *grey, gboolean over_wall);
