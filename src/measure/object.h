#pragma once

#include "measure/scene.h"
#include "model/segmentation.h"

/* Outlines, class, doubts, profile and shape of one object, in the scene's coordinates and without an id.
 * `note` is all that is known of it already. Thread-safe. */
FibFibre *fib_object_measure (const FibScene *scene, const FibTrace *trace, const FibNote *note);

/* Whether an object is too small or too thin to be a fibre. */
gboolean fib_object_is_fines (const FibScene *scene, const FibTrace *trace, gboolean has_lumen);
