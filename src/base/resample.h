#pragma once

/* Linear filters on the processor, for what is made or learnt without a graphics context. */

#include "base/plane.h"

/* A part of a plane of any type as an F32 plane of another size. Shrinking averages over the area that a new
 * pixel covers, and enlarging interpolates linearly. */
FibPlane *fib_resample (const FibPlane *plane, FibRect part, int width, int height);

/* The pixels `window` of what that would give, without making the rest. */
FibPlane *fib_resample_window (const FibPlane *plane, FibRect part, int width, int height, FibRect window);

/* A Gaussian blur of an F32 plane, in place. Beyond the edge the nearest pixel repeats. */
void fib_blur (FibPlane *plane, double sigma_px);

/* An index of any size, reflected at both ends until it is below `count`. */
static inline int
fib_mirror (int index, int count)
{
    if (index >= 0 && index < count)
        return index;
    g_assert (count > 0);
    index = (index < 0 ? -1 - index : index) % ((gint64) 2 * count);
    return index < count ? index : 2 * count - 1 - index;
}
