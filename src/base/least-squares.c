#include "base/least-squares.h"

/* Of a term's own square: what is left below this is rounding. */
#define LEAST_PIVOT 1e-11

void
fib_least_squares_add (FibLeastSquares *system, const double *basis, double value, double weight)
{
    for (int i = 0; i < system->terms; i++) {
        double weighted = weight * basis[i];
        for (int j = i; j < system->terms; j++)
            system->products[i][j] += weighted * basis[j];
        system->sums[i] += weighted * value;
    }
    system->squares += weight * value * value;
}

void
fib_least_squares_restrain (FibLeastSquares *system, int term, double weight)
{
    system->products[term][term] += weight;
}

/* Elimination on the upper triangle of the normal equations, which need no pivoting. */
double
fib_least_squares_solve (const FibLeastSquares *system, double *coefficients)
{
    FibLeastSquares s = *system;
    gboolean settled[FIB_MOST_TERMS] = { FALSE };

    for (int i = 0; i < s.terms; i++) {
        settled[i] = s.products[i][i] > LEAST_PIVOT * system->products[i][i];
        if (!settled[i])
            continue;
        for (int row = i + 1; row < s.terms; row++) {
            double factor = s.products[i][row] / s.products[i][i];
            for (int j = row; j < s.terms; j++)
                s.products[row][j] -= factor * s.products[i][j];
            s.sums[row] -= factor * s.sums[i];
        }
        s.squares -= s.sums[i] * s.sums[i] / s.products[i][i];
    }
    for (int i = s.terms - 1; i >= 0; i--) {
        double rest = s.sums[i];
        for (int j = i + 1; j < s.terms; j++)
            rest -= s.products[i][j] * coefficients[j];
        coefficients[i] = settled[i] ? rest / s.products[i][i] : 0;
    }
    return MAX (0, s.squares);
}
