#pragma once

#include "segment/section.h"
#include "segment/solid/hills.h"

/* An F32 plane in which each fibre of `solids` is a hill and the rest is 0. `radius` is that of the larger
 * fibres. Sets `needed` to what tells a hill from a ripple. */
FibPlane *fib_relief_new (const FibSection *section, const FibImage *solids, double radius,
                          FibProminence *needed);
