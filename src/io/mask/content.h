#pragma once

/* What the objects of a mask stand for, judged by their shapes and by the image under them. */

#include "base/plane.h"
#include "model/recipe.h"

typedef enum {
    FIB_CONTENT_WALLS,
    FIB_CONTENT_FILLED, /* hollow fibres, each with its lumen */
    FIB_CONTENT_LUMENS,
    FIB_CONTENT_TISSUE, /* a binary mask's upper level is walls that touch all round */
    FIB_CONTENT_SOLID,
} FibContentKind;

typedef struct {
    FibContentKind kind;
    gboolean zero_is_object; /* of a binary mask */
    double contrast;         /* the walls' grey less the lumens', if they are filled or lumens */
    double resin_over_lumen; /* the same for what lies beyond the walls, if they are lumens */
} FibContent;

/* `grey` is at least as large as the classes. */
FibContent fib_mask_judge (const FibPlane *classes, gboolean binary, const FibPlane *grey, FibPreset preset);

/* Swaps the classes 0 and 1. */
void fib_mask_invert (FibPlane *classes);
