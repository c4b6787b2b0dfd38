#pragma once

#include "model/mask.h"
#include "model/segmentation.h"

/* A region of a mask made elsewhere. Of a binary mask's two levels, the walls
 * are the one that is brighter in `grey`, the region's U16 plane with bright walls. */
FibSegmentation *fib_segment_given (const FibMask *mask, FibRect region, const FibPlane *grey);
