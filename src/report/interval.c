#include "report/interval.h"

#include <math.h>

#define NORMAL_95 1.959963984540054
/* From here the series below is good to six digits. */
#define SERIES_DEGREES 12
#define SLICES 200
#define HALVINGS 40

/* With t = √ν tan θ, the density of θ goes as cos θ to the power ν - 1. By Simpson's rule. */
static double
mass_within (double angle, double degrees)
{
    double sum = 0;

    for (int i = 0; i <= SLICES; i++)
        sum += (i == 0 || i == SLICES ? 1 : 2 + 2 * (i & 1)) * pow (cos (angle * i / SLICES), degrees - 1);
    return sum * angle / (3 * SLICES) * 2 * tgamma ((degrees + 1) / 2) / (sqrt (G_PI) * tgamma (degrees / 2));
}

double
fib_student_95 (double degrees)
{
    double low = 0, high = G_PI_2;

    if (!(degrees >= 1))
        return NAN;
    if (degrees >= SERIES_DEGREES)
        return NORMAL_95 +
               (2.372271 + (2.822499 + (2.555850 + 1.589534 / degrees) / degrees) / degrees) / degrees;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        if (mass_within (middle, degrees) < 0.95)
            low = middle;
        else
            high = middle;
    }
    return sqrt (degrees) * tan (low);
}

static FibEstimate
with_interval (FibEstimate estimate)
{
    double half = fib_student_95 (estimate.degrees) * estimate.error;

    estimate.low = estimate.value - half;
    estimate.high = estimate.value + half;
    return estimate;
}

FibEstimate
fib_estimate_mean (const FibObservation *observations, guint count)
{
    FibEstimate mean = { .n = count, .error = NAN };
    double total = 0, sum = 0, squares = 0, weight = 0, excess = 0;

    for (guint i = 0; i < count; i++) {
        total += observations[i].weight;
        sum += observations[i].weight * observations[i].value;
        mean.clusters += i == 0 || observations[i].cluster != observations[i - 1].cluster;
    }
    mean.value = count ? sum / total : NAN;

    guint units = mean.clusters > 1 ? mean.clusters : count;
    for (guint i = 0; units > 1 && i < count; i++) {
        weight += observations[i].weight;
        excess += observations[i].weight * (observations[i].value - mean.value);
        if (mean.clusters > 1 && i + 1 < count && observations[i + 1].cluster == observations[i].cluster)
            continue;
        squares += pow (excess / (total - weight), 2);
        weight = excess = 0;
    }
    if (units > 1) {
        mean.degrees = units - 1;
        mean.error = sqrt (squares * mean.degrees / units);
    }
    return with_interval (mean);
}

FibEstimate
fib_estimate_share (const FibObservation *observations, guint count)
{
    FibEstimate share = fib_estimate_mean (observations, count);
    double p = share.value, half = (share.high - share.low) / 2, z2 = NORMAL_95 * NORMAL_95;
    double n = half > 0 ? MIN (count, z2 * p * (1 - p) / (half * half)) : count;
    double centre = (p + z2 / (2 * n)) / (1 + z2 / n);
    double reach = NORMAL_95 * sqrt (p * (1 - p) / n + z2 / (4 * n * n)) / (1 + z2 / n);

    share.low = p == 0 ? 0 : centre - reach;
    share.high = p == 1 ? 1 : centre + reach;
    return share;
}

FibEstimate
fib_estimate_difference (FibEstimate a, FibEstimate b)
{
    double first = a.error * a.error, second = b.error * b.error, both = first + second;

    return with_interval ((FibEstimate){
        .value = b.value - a.value,
        .error = sqrt (both),
        .n = a.n + b.n,
        .clusters = a.clusters + b.clusters,
        .degrees =
            both > 0 ? MAX (1, both * both / (first * first / a.degrees + second * second / b.degrees)) : 1,
    });
}

double
fib_estimate_more_needed (FibEstimate mean, double share)
{
    double wanted = share * fabs (mean.value), units = mean.degrees + 1;
    if (!(wanted > 0) || !isfinite (mean.error))
        return NAN;

    double spread = mean.error * sqrt (units),
           enough = MAX (units, floor (pow (NORMAL_95 * spread / wanted, 2)));
    for (int more = 0; more < SERIES_DEGREES && fib_student_95 (enough - 1) * spread / sqrt (enough) > wanted;
         more++)
        enough++;
    return ceil ((enough - units) * mean.n / units);
}
