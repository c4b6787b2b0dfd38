#pragma once

#include "gpu/image.h"
#include "model/mask.h"

/* The grey image of classes for a region of a mask made elsewhere. Of a binary mask's two levels, the walls
 * are the one that is brighter in `grey`, the region's U16 plane with bright walls. */
FibImage *fib_classes_from_mask (FibGpu *gpu, const FibMask *mask, FibRect region, const FibPlane *grey);
