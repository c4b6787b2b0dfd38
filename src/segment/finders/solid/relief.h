#pragma once

#include "segment/finders/section.h"
#include "segment/finders/solid/hills.h"

/* An F32 plane in which each fibre of `solids` is a hill and the rest is 0. Sets `needed` to what tells a
 * hill from a ripple. */
FibPlane *fib_relief_of_distance (const FibSection *section, const FibImage *solids, FibProminence *needed);
