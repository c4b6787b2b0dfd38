#include "base/sample.h"

#include <math.h>

double
fib_mean (const double *values, gsize count)
{
    double sum = 0;
    for (gsize i = 0; i < count; i++)
        sum += values[i];
    return count ? sum / (double) count : NAN;
}

double
fib_standard_deviation (const double *values, gsize count)
{
    double mean = fib_mean (values, count), squares = 0;
    for (gsize i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return count > 1 ? sqrt (squares / (double) (count - 1)) : NAN;
}

/* Reorders so that nothing before `rank` is greater than what is there, and nothing after it less. */
static void
select_rank (double *values, gssize count, gssize rank)
{
    for (gssize low = 0, high = count - 1; low < high;) {
        double pivot = values[low + (high - low) / 2];
        gssize i = low, j = high;

        while (i <= j) {
            while (i < high && values[i] < pivot)
                i++;
            while (j > low && values[j] > pivot)
                j--;
            if (i <= j) {
                double moved = values[i];
                values[i++] = values[j];
                values[j--] = moved;
            }
        }
        if (rank <= j)
            high = j;
        else if (rank >= i)
            low = i;
        else
            return;
    }
}

double
fib_quantile (const double *values, gsize count, double share)
{
    if (count == 0)
        return NAN;

    g_autofree double *copy = g_memdup2 (values, count * sizeof *values);
    double place = share * (double) (count - 1), next = INFINITY;
    gsize rank = (gsize) place;

    select_rank (copy, (gssize) count, (gssize) rank);
    if (place == (double) rank)
        return copy[rank];
    for (gsize i = rank + 1; i < count; i++)
        next = MIN (next, copy[i]);
    return copy[rank] + (place - (double) rank) * (next - copy[rank]);
}
