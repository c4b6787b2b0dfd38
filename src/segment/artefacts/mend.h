#pragma once

#include "model/path.h"
#include "segment/survey.h"

/* The levelled grey without the bubbles and scratches that the recipe asks to have found. Each bubble's
 * outline is added to `bubbles` as a FibPath. */
FibImage *fib_mend_artefacts (FibGpu *gpu, FibImage *levelled, const FibSurvey *survey,
                              const FibRecipe *recipe, GPtrArray *bubbles);
