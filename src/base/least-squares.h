#pragma once

#include <glib.h>

#define FIB_MOST_TERMS 16

/* A small linear least-squares problem, gathered one observation at a time. */
typedef struct {
    int terms;
    double products[FIB_MOST_TERMS][FIB_MOST_TERMS], sums[FIB_MOST_TERMS], squares;
} FibLeastSquares;

static inline FibLeastSquares
fib_least_squares_start (int terms)
{
    return (FibLeastSquares){ .terms = terms };
}

void fib_least_squares_add (FibLeastSquares *system, const double *basis, double value, double weight);

/* Pulls one coefficient towards 0, as an observation of that weight would. */
void fib_least_squares_restrain (FibLeastSquares *system, int term, double weight);

/* Returns the weighted sum of squared residuals. A term that the observations do not settle gets 0. */
double fib_least_squares_solve (const FibLeastSquares *system, double *coefficients);
