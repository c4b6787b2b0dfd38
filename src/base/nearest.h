#pragma once

/* Exact Euclidean distances on the processor, for what is made or learnt without a graphics context. */

#include "base/plane.h"

/* An F32 plane of each pixel's distance from the nearest that is not 0 in the U8 plane `sites`; longer than
 * the plane if there is none. */
FibPlane *fib_nearest (const FibPlane *sites);

/* An F32 plane of how deep each pixel's centre lies in its region of a U32 plane. The plane's edge bounds
 * none. */
FibPlane *fib_depths (const FibPlane *ids);
