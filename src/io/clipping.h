#pragma once

#include "model/source.h"

/* Adds a warning if so much of the picture above the information bar is clipped to white that walls would
 * measure too thick. Masks and drawings, which have no noise, get none. */
void fib_clipping_warn (FibSource *source);
