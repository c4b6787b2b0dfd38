#pragma once

#include "segment/grey/survey.h"

/* A straight stretch along which the grey is a thin ridge or furrow, right to within a few pixels. */
typedef struct {
    FibPoint from, to;
    int sign; /* 1 if bright, -1 if dark */
    double strength;
} FibStreak;

/* The FibStreaks that may be parts of scratches, strongest first, by Sobel edges and the Hough transform. */
GArray *fib_streaks_find (FibGpu *gpu, const FibImage *soft, const FibSurvey *survey);
