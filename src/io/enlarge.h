#pragma once

#include "base/plane.h"

typedef enum {
    FIB_ENLARGE_LEVELS, /* by a cubic, which leaves edges where they are and as sharp */
    FIB_ENLARGE_LABELS, /* by the nearest pixel */
} FibEnlarging;

/* The same field in another number of pixels, no fewer either way. NULL when memory runs out. */
FibPlane *fib_enlarge (const FibPlane *plane, int width, int height, FibEnlarging how, GError **error);
