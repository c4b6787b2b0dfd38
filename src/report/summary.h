#pragma once

#include "report/report.h"

/* summary.json: each sample's images, counts and statistics, and how it differs from the first, with the
 * version and the first image's recipe; an image with another recipe has its own. */
GBytes *fib_summary_json (const FibReport *report);
