#pragma once

#include "model/path.h"
#include "segment/grey/survey.h"

/* The grey that outlines are placed on. The recipe's filters are not linear and would move edges; this has
 * only its specks mended and a light blur. */
FibImage *fib_grey_for_measuring (FibGpu *gpu, const FibImage *levelled, const FibSurvey *survey);

/* The levelled grey without the bubbles and scratches that the recipe asks to have found. Each bubble's
 * outline is added to `bubbles` as a FibPath, and `soft` receives the result's grey for measuring. */
FibImage *fib_mend_artefacts (FibGpu *gpu, FibImage *levelled, const FibSurvey *survey,
                              const FibRecipe *recipe, GPtrArray *bubbles, FibImage **soft);
