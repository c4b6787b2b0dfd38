#pragma once

#include "model/result.h"

/* summary.json for one sample: its images, counts and statistics, with the recipe and the version. The
 * `count` results, at least one, are all calibrated or all not. */
GBytes *fib_summary_json (const char *sample, FibResult *const *results, guint count);
