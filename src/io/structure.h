#pragma once

/* How much of a picture is more than noise and shading, channel by channel. */

#include "base/plane.h"

#define FIB_STRUCTURE_MOST_PLANES 3

/* Covariances between planes, of the change in level over about a wall's thickness. */
typedef struct {
    double signal[FIB_STRUCTURE_MOST_PLANES][FIB_STRUCTURE_MOST_PLANES];
    double noise[FIB_STRUCTURE_MOST_PLANES][FIB_STRUCTURE_MOST_PLANES];
} FibStructure;

/* From a sample of planes of one size. All is 0 for a picture too small to tell. */
FibStructure fib_structure_of (FibPlane *const *planes, int count);

/* These take a weight for each of the three planes. The variance of that mixture's signal. */
double fib_structure_signal (const FibStructure *structure, const double *weights);

/* Its amplitude over that of the noise: below 1 where there is nothing to see. */
double fib_structure_clarity (const FibStructure *structure, const double *weights);

/* The weights with the most signal, of either sign. Their sizes add up to 1, unless there is none. */
void fib_structure_best_mixture (const FibStructure *structure, double *weights);
