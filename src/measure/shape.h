#pragma once

#include "model/fibre.h"

/* Fills in a fibre's shape, all but the fibril area, from its class, outline, lumen and profile.
 * `axis_length_px` is the centre line of an open wall, and NAN for any other object. */
void fib_shape_measure (FibFibre *fibre, double axis_length_px);
