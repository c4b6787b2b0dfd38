#pragma once

/* F32 planes in which each fibre of `solids` is a hill and the rest is 0. Both set `needed` to what tells a
 * hill from a ripple. */

#include "segment/section.h"
#include "segment/solid/hills.h"

FibPlane *fib_relief_of_distance (const FibSection *section, const FibImage *solids, FibProminence *needed);

/* The difference of two blurs of the grey, for fibres so small that the gaps between them blur away and leave
 * no distances to go by. */
FibPlane *fib_relief_of_blobs (const FibSection *section, const FibImage *solids, double radius,
                               FibProminence *needed);
