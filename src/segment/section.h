#pragma once

#include "model/segmentation.h"
#include "segment/survey.h"

/* The scale of a section's walls, which decides what is a fibril, a fine or a contact. */
typedef struct {
    double wall_px, blur_px;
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
    const FibGauge *gauge;    /* of the mosaic that this is a tile of; NULL to take the section's own */
} FibSection;

/* Whether a switch of the recipe is on and applies to its preset. */
static inline gboolean
fib_section_wants (const FibSection *section, FibParam param)
{
    return fib_recipe_applies (section->recipe, param) && fib_recipe_int (section->recipe, param);
}
