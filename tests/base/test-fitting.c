#include "base/least-squares.h"
#include "base/sample.h"
#include "support/harness.h"

#include <stdlib.h>

static int
compare (const void *first, const void *second)
{
    double a = *(const double *) first, b = *(const double *) second;
    return (a > b) - (a < b);
}

static void
test_known_values (void)
{
    const double values[] = { 9, 2, 4, 5, 4, 7, 4, 5 };

    g_assert_cmpfloat (fib_mean (values, 8), ==, 5);
    g_assert_cmpfloat_with_epsilon (fib_standard_deviation (values, 8), sqrt (32.0 / 7), 1e-12);
    g_assert_cmpfloat (fib_median_of (values, 8), ==, 4.5);
    g_assert_true (isnan (fib_standard_deviation (values, 1)));
    g_assert_true (isnan (fib_median_of (values, 0)));
}

static void
test_quantiles_agree_with_sorting (void)
{
    g_autoptr (GRand) random = g_rand_new_with_seed (1);

    for (int count = 2; count < 60; count++) {
        double values[60], sorted[60];
        for (int i = 0; i < count; i++)
            sorted[i] = values[i] = g_rand_int_range (random, 0, 12);
        qsort (sorted, count, sizeof *sorted, compare);
        for (int i = 0; i + 1 < count; i++)
            g_assert_cmpfloat_with_epsilon (fib_quantile (values, count, (i + 0.25) / (count - 1)),
                                            0.75 * sorted[i] + 0.25 * sorted[i + 1], 1e-9);
    }
}

/* The last term repeats the first, so nothing settles it. */
static void
test_least_squares (void)
{
    FibLeastSquares system = fib_least_squares_start (4);
    double got[4];

    for (int x = -3; x <= 3; x++)
        for (int off = -1; off <= 1; off += 2)
            fib_least_squares_add (&system, (double[]){ 1, x, x * x, 1 }, 2 - 3 * x + 0.5 * x * x + off, 1);
    g_assert_cmpfloat_with_epsilon (fib_least_squares_solve (&system, got), 14, 1e-9);
    g_assert_cmpfloat_with_epsilon (got[0], 2, 1e-9);
    g_assert_cmpfloat_with_epsilon (got[1], -3, 1e-9);
    g_assert_cmpfloat_with_epsilon (got[2], 0.5, 1e-9);
    g_assert_cmpfloat (got[3], ==, 0);
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/sample/known-values", test_known_values);
    g_test_add_func ("/sample/quantiles-agree-with-sorting", test_quantiles_agree_with_sorting);
    g_test_add_func ("/least-squares/parabola", test_least_squares);
    return fib_test_run ();
}
