#pragma once

#include "measure/scene.h"
#include "segment/finders/section.h"

/* The mask without its fibrils: thin strands that lie far from the pruned skeleton. A thin stretch between
 * two thick ones is a wall, and stays. A fibril holds no disc of the radius; `wall_px` is a typical wall's
 * thickness. */
FibImage *fib_trim_fibrils (FibGpu *gpu, const FibImage *mask, double radius, double wall_px);

/* The radius that suits such walls. */
double fib_fibril_radius (double wall_px);

/* Adds a note with its area to the wall that each trimmed fibril hung from. The scene has the labels of
 * `kept`. */
void fib_note_fibrils (FibGpu *gpu, const FibImage *mask, const FibImage *kept, const FibScene *scene,
                       GArray *notes);
