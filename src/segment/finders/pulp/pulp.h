#pragma once

#include "segment/finders/section.h"

/* Loose fibres in resin: trims their fibrils and parts those that touch. Returns a U32 plane of labels up to
 * `count`, and adds to the FibNote. */
FibPlane *fib_pulp_find (const FibSection *section, guint32 *count, GArray *notes);

/* Only fills in the gauge. */
void fib_pulp_gauge (const FibSection *section);
