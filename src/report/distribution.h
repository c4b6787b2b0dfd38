#pragma once

#include "report/chart-histogram.h"
#include "report/report.h"

/* How one measure is spread in each of a report's samples, by its query, over bins that they share. */
typedef struct {
    FibBins bins; /* their counts are of all samples together */
    guint samples;
    double *shares; /* of each sample's weight: FIB_MOST_BINS for the first sample, then for the next */
} FibDistribution;

FibDistribution *fib_distribution_new (const FibReport *report, const FibMeasure *measure);
void fib_distribution_free (FibDistribution *distribution);

static inline double
fib_distribution_share (const FibDistribution *distribution, guint sample, int bin)
{
    return distribution->shares[(gsize) sample * FIB_MOST_BINS + bin];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibDistribution, fib_distribution_free)
