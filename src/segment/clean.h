#pragma once

#include "gpu/image.h"
#include "model/recipe.h"

/* From a thresholded mask to the grey image of classes: opened and closed as the recipe says, and without
 * specks too small to be objects. */
FibImage *fib_clean (FibGpu *gpu, FibImage *mask, const FibRecipe *recipe);
