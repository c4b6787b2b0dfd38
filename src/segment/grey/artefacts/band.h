#pragma once

#include "segment/grey/survey.h"

/* Columns to each side of a band's middle. */
#define FIB_BAND_REACH 16
#define FIB_BAND_WIDTH (2 * FIB_BAND_REACH + 1)

/* The grey beside a straight line, resampled so that the line runs down the middle. Levels are 0 in resin and
 * 1 in a wall, and lone specks are cut down. */
typedef struct {
    FibPoint start, along, across; /* row 0's middle, and the unit steps between rows and between columns */
    int length;
    float (*rows)[FIB_BAND_WIDTH];
} FibBand;

/* `grey` is U16. Beyond its edge the nearest pixel repeats. */
FibBand *fib_band_new (const FibPlane *grey, const FibSurvey *survey, FibPoint from, FibPoint to);
void fib_band_free (FibBand *band);

static inline FibPoint
fib_band_point (const FibBand *band, double row, double offset)
{
    return fib_point_step (fib_point_step (band->start, band->along, row), band->across, offset);
}

/* The mean over the rows within `half` of `row`, at `offset` columns from the middle. */
double fib_band_mean (const FibBand *band, int row, int half, int offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibBand, fib_band_free)
