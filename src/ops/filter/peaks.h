#pragma once

#include "ops/filter/histogram.h"

/* The two main peaks of a histogram, as bins. A foot is where a peak's inner flank has all but reached the
 * floor of the valley, so dark <= dark_foot <= bright_foot <= bright. */
typedef struct {
    int dark, dark_foot, bright_foot, bright;
} FibPeaks;

/* FALSE if there is no second peak that stands clear of the noise. */
gboolean fib_peaks_find (const guint32 counts[FIB_HISTOGRAM_BINS], FibPeaks *peaks);
