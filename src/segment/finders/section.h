#pragma once

#include "model/segmentation.h"
#include "segment/grey/survey.h"

/* What a preset decides for a section as a whole. The tiles of a mosaic share one, so that they treat like
 * fibres alike. */
typedef struct {
    gboolean taken; /* until it is, the preset fills in its own part from the section at hand */
    struct {
        double wall_px, blur_px;
    } pulp;
    struct {
        double low, high; /* the levels between which lumens are sought */
        double first_wall_px, wall_px;
        gboolean shared;
    } packed;
    struct {
        double radius_px, usual_area_px;
        gboolean blurred;
    } solid;
} FibGauge;

/* What the presets find fibres in: the analysed region after the stages on grey levels. All is borrowed, in
 * working levels, with walls bright and artefacts mended. */
typedef struct {
    FibGpu *gpu;
    GCancellable *cancellable; /* once it is cancelled, a preset may return any segmentation */
    const FibRecipe *recipe;
    const FibSurvey *survey;
    FibImage *filtered;
    const FibPlane *soft; /* U16: the grey for measuring, without the recipe's filters */
    int threshold;
    FibImage *mask;
    const GPtrArray *bubbles; /* of FibPath */
    FibGauge *gauge;
} FibSection;

/* Whether a switch of the recipe is on and applies to its preset. */
static inline gboolean
fib_section_wants (const FibSection *section, FibParam param)
{
    return fib_recipe_applies (section->recipe, param) && fib_recipe_int (section->recipe, param);
}
