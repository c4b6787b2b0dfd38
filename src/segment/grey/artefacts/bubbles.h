#pragma once

#include "model/path.h"
#include "segment/grey/survey.h"

/* Finds air bubbles in `soft` and fills them, and any dust in them, with resin in the U16 plane `grey`. Adds
 * their outlines to `outlines` as FibPaths, and the FibRects that hold what it changed to `changes`. */
void fib_bubbles_fill (FibGpu *gpu, const FibImage *soft, const FibSurvey *survey, FibPlane *grey,
                       GPtrArray *outlines, GArray *changes);
