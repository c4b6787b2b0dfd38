#pragma once

#include "segment/finders/learned/sight.h"

/* The fibres of the whole region, at the zoom that shows them best. With a hint of their kind, `misfit` says
 * whether they plainly look like the opposite; without one, the subject may get one. */
FibSight *fib_focus (FibSubject *subject, gboolean *misfit);
