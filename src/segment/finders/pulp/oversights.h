#pragma once

/* What a threshold cannot tell: it takes whatever is bright for a wall, and misses what is dim. */

#include "segment/objects/objects.h"

/* Adds a FibNote on each object that is drawn or glaring beside the rings: a scale bar or a charging streak
 * is an artefact, and lettering is doubted. */
void fib_note_overlays (const FibObjects *objects, const FibScene *scene, double resin, GArray *notes);

/* Whether much of what was measured is doubted or no fibre, or something as large as a fibre has stayed below
 * the threshold. */
gboolean fib_threshold_is_misfit (const FibScene *scene, double resin, const GPtrArray *fibres);
