#pragma once

#include "base/plane.h"

/* The rows from the top of an instrument's information bar to the bottom of the image, or 0. A bar is a drawn
 * band with lettering, which starts along a ruled line below a picture that has noise. So masks and drawings
 * have none, and lettering over the picture itself is not found. */
int fib_info_bar_find (const FibPlane *grey);
