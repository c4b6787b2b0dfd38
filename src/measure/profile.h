#pragma once

#include "model/fibre.h"

/* The spacing that profiles aim for; the true one divides the centre line evenly. */
#define FIB_PROFILE_STEP_PX 1.5

/* Round a closed wall; both rings run anticlockwise. Free `rungs`. */
FibProfile fib_profile_around (const FibPath *lumen, const FibPath *outline);

/* Between two open paths that start together and end together. Free `rungs`. */
FibProfile fib_profile_between (const FibPath *first, const FibPath *second);

/* The rungs' centres. */
FibPath *fib_profile_centre_line (const FibProfile *profile, gboolean closed);

double fib_profile_median_thickness (const FibProfile *profile);
