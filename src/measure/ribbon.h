#pragma once

#include "model/fibre.h"

/* An outline seen as a band with two ends: a split wall, or a fibre pressed flat. */
typedef struct {
    FibPath *axis;      /* the centre line, from end to end */
    double width_px;    /* the median */
    FibProfile profile; /* stops half a width short of each end, where there are no longer two faces */
} FibRibbon;

/* `outline` is a face. A blob with no long direction still gets a short axis. */
FibRibbon *fib_ribbon_new (const FibPath *outline);
void fib_ribbon_free (FibRibbon *ribbon);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibRibbon, fib_ribbon_free)
