#pragma once

#include "base/plane.h"

/* A part of any plane as U16, with the level `black` at 0 and `white` at 65535. */
FibPlane *fib_stretch (const FibPlane *grey, FibRect part, double black, double white);
