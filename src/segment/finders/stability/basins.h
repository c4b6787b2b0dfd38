#pragma once

/* Chooses the crops that are worth a contour tree, and appends a FibRelief, not yet surveyed, for each. */

#include "segment/finders/stability/relief.h"

/* Holes in the mask that are small enough to be noise. */
void fib_basins_find_holes (const FibSection *section, GArray *reliefs);

/* Basins large enough to be lumens that are closed at `tolerance` under the threshold, and perhaps not at as
 * much over it. */
void fib_basins_find_unsure (const FibSection *section, int tolerance, GArray *reliefs);
