#pragma once

/* Fibres so small that the gaps between them blur away leave no distances to go by. They show in the
 * difference of two blurs of the grey. */

#include "segment/finders/section.h"
#include "segment/finders/solid/hills.h"

/* The radius of the discs that would answer most to the same blur as the section does. 0 where that is noise,
 * or above about 10 pixels. */
double fib_blobs_radius (const FibSection *section);

/* As fib_relief_of_distance(). */
FibPlane *fib_relief_of_blobs (const FibSection *section, const FibImage *solids, double radius,
                               FibProminence *needed);
