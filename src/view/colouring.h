#pragma once

/* The two views that colour included fibres by a number: by local wall thickness, and by a measure. */

#include "view/scene.h"

#include <cairo.h>

static inline gboolean
fib_view_is_coloured (FibViewMode mode)
{
    return mode == FIB_VIEW_THICKNESS || mode == FIB_VIEW_MEASURE;
}

/* The values at the ends of the ramp, in the units of fib_measure_value(); `low` is less. FALSE if no fibre
 * has a value. */
gboolean fib_colouring_range (const FibResult *result, const FibViewSettings *settings, double *low,
                              double *high);

/* `fibres` are those of the result that are in view. */
void fib_colouring_draw (cairo_t *cr, const FibResult *result, const GPtrArray *fibres,
                         const FibViewScene *scene);
