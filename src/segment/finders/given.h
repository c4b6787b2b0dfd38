#pragma once

#include "model/mask.h"
#include "model/segmentation.h"

/* Of a binary mask's two levels, the walls are the one that is brighter in `grey`, the region's U16 plane
 * with bright walls. */
gboolean fib_mask_zero_is_wall (const FibMask *mask, FibRect region, const FibPlane *grey);

/* A region of a mask made elsewhere. */
FibSegmentation *fib_segment_given (const FibMask *mask, FibRect region, gboolean zero_is_wall);
