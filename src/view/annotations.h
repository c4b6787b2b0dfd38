#pragma once

#include "model/result.h"
#include "view/scene.h"

#include <cairo.h>

/* What lies over the pixels, in frame coordinates: colours by value, the selection, and in the blend outlines
 * and ids. */
void fib_annotations_draw (cairo_t *cr, const FibResult *result, const FibViewScene *scene);
