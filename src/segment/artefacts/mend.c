#include "segment/artefacts/mend.h"

FibImage *
fib_mend_artefacts (FibGpu *gpu, FibImage *levelled, const FibSurvey *survey, const FibRecipe *recipe,
                    GPtrArray *bubbles)
{
    return fib_image_ref (levelled);
}
