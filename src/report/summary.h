#pragma once

#include "model/result.h"
#include "model/sample-info.h"

/* summary.json: each sample's images, counts and statistics, with the version and the first image's recipe;
 * an image with another recipe has its own. There is at least one sample, and each has at least one result.
 * All are calibrated or all not. */
GBytes *fib_summary_json (const FibSampleResults *samples, guint count);
