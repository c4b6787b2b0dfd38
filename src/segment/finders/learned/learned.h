#pragma once

#include "segment/finders/section.h"

/* The section's sight, drawn at the image's own resolution. */
FibSegmentation *fib_segment_learned (const FibSection *section);

/* The same as a U32 plane in which a wall holds its fibre's id, in one piece unless the plane's edge cuts it.
 * Adds a FibNote for each piece. Only the ids for which `wanted` is TRUE are drawn, unless that is NULL. */
FibPlane *fib_learned_walls (const FibSection *section, const gboolean *wanted, GArray *notes);

/* From the section's pixels to the sight's, and back. */
FibPoint fib_learned_to_sight (const FibSection *section, FibPoint point);
FibPoint fib_learned_from_sight (const FibSection *section, FibPoint point);
