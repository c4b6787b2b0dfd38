#pragma once

/* A lumen pressed shut is gone after thresholding, but still shows in grey as a faint dark line. */

#include "measure/scene.h"

/* The darkest smooth line near the axis of a band. */
typedef struct {
    FibPath *line;  /* a point for each of the axis's */
    double *widths; /* of the empty gap that the darkness at each point amounts to, in pixels; noisy */
} FibSlit;

/* The line strays from the axis by under half of `band_px`. `wall_px` is the thickness of the wall to each
 * side of it, or INFINITY if its faces are far away. */
FibSlit *fib_slit_new (const FibScene *scene, const FibPath *axis, double band_px, double wall_px);
void fib_slit_free (FibSlit *slit);

/* The mean of the widths from `first` to `last`; negative for a bright line. */
double fib_slit_width (const FibSlit *slit, int first, int last);

/* The width that a line this long needs in this scene, to be taken for a lumen. */
double fib_slit_least_width (const FibScene *scene, int length);

/* Where the line stops, going from the point `from` towards the end of the axis that `way` (1 or -1) leads
 * to. The wall runs on round the end, so that is between half a wall and two walls before it. */
int fib_slit_end (const FibSlit *slit, int from, int way, double wall_px);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibSlit, fib_slit_free)
