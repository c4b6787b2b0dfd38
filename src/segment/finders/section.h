#pragma once

#include "model/finding.h"
#include "model/segmentation.h"
#include "segment/finders/learned/sight.h"
#include "segment/grey/survey.h"

/* What is decided for a section as a whole. The tiles of a mosaic share one, so that they treat like
 * fibres alike. */
typedef struct {
    gboolean taken; /* until it is, it is filled in from the section at hand */
    FibFinder finder;
    double wall_px, blur_px;
} FibGauge;

/* What the finders find fibres in: the analysed region after the stages on grey levels. All is borrowed, in
 * working levels, with walls bright and artefacts mended. */
typedef struct {
    FibGpu *gpu;
    GCancellable *cancellable; /* once it is cancelled, a finder may return any segmentation */
    const FibRecipe *recipe;
    const FibSurvey *survey;
    FibImage *filtered;
    const FibPlane *soft; /* U16: the grey for measuring, without the recipe's filters */
    int threshold;
    FibImage *mask;
    const GPtrArray *bubbles; /* of FibPath */
    FibGauge *gauge;
    const FibSight *sight; /* of the whole region; NULL if the preset has no use for the network */
    FibRect whole;         /* where that region lies, in the section's coordinates */
    gboolean like_pulp;    /* whether the thesis's pipeline is worth a try */
} FibSection;

/* Whether a switch of the recipe is on and applies to its preset. */
static inline gboolean
fib_section_wants (const FibSection *section, FibParam param)
{
    return fib_recipe_applies (section->recipe, param) && fib_recipe_int (section->recipe, param);
}
