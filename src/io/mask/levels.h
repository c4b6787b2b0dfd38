#pragma once

/* From the numbers or colours in a mask's file to classes. */

#include "io/raster.h"

typedef enum {
    FIB_LEVELS_TWO,     /* classes 0 and 1, of which either may be the background */
    FIB_LEVELS_LABELS,  /* a class for each object, on 0 */
    FIB_LEVELS_CLASSES, /* the same, made from levels for wall, lumen and background: they are walls */
} FibLevelsKind;

/* Adds a sentence to `remarks` for what it had to guess. Errors give the cause alone. */
FibPlane *fib_mask_levels_read (const FibRaster *raster, FibLevelsKind *kind, GPtrArray *remarks,
                                GError **error);
