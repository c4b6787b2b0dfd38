#include "segment/artefacts/mend.h"

#include "segment/artefacts/bubbles.h"
#include "segment/artefacts/groove.h"
#include "segment/grey.h"

/* Scratches give the strongest streaks; once this many in a row were none, the rest are walls and noise. */
#define MOST_MISSES 48

static gboolean
wants (const FibRecipe *recipe, FibParam param)
{
    return fib_recipe_applies (recipe, param) && fib_recipe_int (recipe, param);
}

/* Each goes before the next streak is tried, since one scratch gives many streaks. */
static guint
remove_scratches (FibGpu *gpu, const FibImage *soft, const FibSurvey *survey, FibPlane *grey)
{
    g_autoptr (GArray) streaks = fib_streaks_find (gpu, soft, survey);
    guint count = 0;

    for (guint i = 0, misses = 0; i < streaks->len && misses < MOST_MISSES; i++) {
        g_autoptr (FibScratch) scratch =
            fib_scratch_trace (grey, survey, g_array_index (streaks, FibStreak, i));
        gboolean removed = scratch && fib_groove_remove (grey, survey, scratch);

        count += removed;
        misses = removed ? 0 : misses + 1;
    }
    return count;
}

FibImage *
fib_mend_artefacts (FibGpu *gpu, FibImage *levelled, const FibSurvey *survey, const FibRecipe *recipe,
                    GPtrArray *bubbles)
{
    gboolean of_scratches = wants (recipe, FIB_PARAM_SCRATCHES),
             of_bubbles = wants (recipe, FIB_PARAM_BUBBLES);

    if (!(of_scratches || of_bubbles) || !fib_survey_shows_walls (survey))
        return fib_image_ref (levelled);

    g_autoptr (FibImage) mended = fib_image_ref (levelled);
    g_autoptr (FibImage) soft = fib_grey_for_measuring (gpu, levelled, survey);
    g_autoptr (FibPlane) grey = fib_image_download (gpu, levelled);

    /* Scratches go first, for a deep one would string bubbles together. */
    if (of_scratches && remove_scratches (gpu, soft, survey, grey)) {
        fib_image_unref (mended);
        fib_image_unref (soft);
        mended = fib_image_upload (gpu, FIB_IMAGE_GREY, grey);
        soft = fib_grey_for_measuring (gpu, mended, survey);
    }
    if (of_bubbles && fib_bubbles_fill (gpu, soft, survey, grey, bubbles))
        return fib_image_upload (gpu, FIB_IMAGE_GREY, grey);
    return g_steal_pointer (&mended);
}
