#pragma once

/* A tone curve of `gamma` makes grey levels that go as the signal to the power 1 / gamma, with no signal at
 * level 0. A gamma of 1 is no curve, and that of most photographs is 2.2. */

#include "base/plane.h"

#include <math.h>

/* In no particular unit. Floating-point files may have levels below 0. */
static inline double
fib_tone_signal (double level, double gamma)
{
    return gamma == 1 ? level : copysign (pow (fabs (level), gamma), level);
}

/* How far the signal of a level lies from that of `low` towards that of `high`. */
static inline double
fib_tone_share (double level, double low, double high, double gamma)
{
    double from = fib_tone_signal (low, gamma);
    return (fib_tone_signal (level, gamma) - from) / (fib_tone_signal (high, gamma) - from);
}

/* The inverse. */
static inline double
fib_tone_level (double share, double low, double high, double gamma)
{
    double from = fib_tone_signal (low, gamma);
    return fib_tone_signal (from + share * (fib_tone_signal (high, gamma) - from), 1 / gamma);
}

/* A part of any plane as F32, with each level's fib_tone_share(). */
FibPlane *fib_tone_shares (const FibPlane *grey, FibRect part, double low, double high, double gamma);
