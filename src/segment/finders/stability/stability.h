#pragma once

#include "segment/finders/section.h"

/* The section's mask, with the breaks and holes that are only noise mended, unless the threshold was set by
 * hand. Adds a FibNote to `notes` for each wall that a small change of threshold would open or close. */
FibImage *fib_settle_mask (const FibSection *section, GArray *notes);
