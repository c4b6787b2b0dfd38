#pragma once

#include "ops/filter/histogram.h"

/* The mask of the pixels that are at least `level`, which may lie outside 0 to 65535. */
FibImage *fib_threshold (FibGpu *gpu, const FibImage *grey, int level);

/* Ways to choose a level from a histogram. Each returns 16-bit levels; where the histogram has one occupied
 * bin or none, 65536, which no pixel reaches. The two that need peaks give Otsu's level where there is
 * only one. */

/* Halfway between the two main peaks. */
int fib_threshold_between_peaks (const guint32 counts[FIB_HISTOGRAM_BINS]);

/* `fraction` of the way from the dark peak's right foot to the bright peak's left foot. */
int fib_threshold_between_feet (const guint32 counts[FIB_HISTOGRAM_BINS], double fraction);

/* The level that lies halfway between the means of the pixels on its two sides, by iteration. */
int fib_threshold_iterative_mean (const guint32 counts[FIB_HISTOGRAM_BINS]);

/* The level with the greatest variance between its two sides. */
int fib_threshold_otsu (const guint32 counts[FIB_HISTOGRAM_BINS]);
