#pragma once

/* On loose pulp of good contrast the thesis's pipeline works at full resolution, and is the finer finder. The
 * network decides whether a section is of that kind, and checks the outcome. */

#include "segment/finders/section.h"

/* Whether nearly all fibres of the section's sight are objects of `labels`, a U32 plane of labels up to
 * `count`, and the other way round. If so, or if `anyway`, it marks the objects in which the network sees no
 * fibre, and adds the fibres that only the network sees. */
gboolean fib_second_opinion (const FibSection *section, gboolean anyway, FibPlane *labels, guint32 *count,
                             GArray *notes);
