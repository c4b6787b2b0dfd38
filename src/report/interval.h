#pragma once

/* Means with 95 % intervals that allow for values coming in clusters, as fibres do in images. Nothing here is
 * random, so an interval always repeats. */

#include <glib.h>

typedef struct {
    double value, weight; /* finite, and the weight is positive */
    guint cluster;        /* those of one cluster follow each other in a list */
} FibObservation;

/* What the count does not allow is NAN. */
typedef struct {
    double value, low, high;
    double plain_error, cluster_error; /* the standard error, by single values and by clusters */
    guint n;
    guint clusters;
    gboolean axial; /* in degrees, of which 180 are the same as 0 */
} FibEstimate;

/* The two-sided 95 % point of Student's t, for a whole number of degrees of freedom. */
double fib_student_95 (double degrees);

/* The weighted mean. Its interval is the wider of the jackknife's two, leaving out one cluster or one value
 * at a time: a few clusters may agree by chance, but never make a mean surer than independent values do. */
FibEstimate fib_estimate_mean (const FibObservation *observations, guint count);

/* The same for axes in degrees, with a mean from 0 up to 180. Turns each value to within 90 of it.
 * `alignment` is 1 if all are parallel, and 0 if no axis is preferred. */
FibEstimate fib_estimate_axis (FibObservation *observations, guint count, double *alignment);

/* For values of 0 and 1: Wilson's interval, with the count that the clustering leaves in effect. */
FibEstimate fib_estimate_share (const FibObservation *observations, guint count);

/* `b` less `a`, for independent samples, with their intervals added in squares (Banerjee's method). */
FibEstimate fib_estimate_difference (FibEstimate a, FibEstimate b);

/* How many more values, in clusters like those so far, would narrow the interval to ± `share` of the mean;
 * NAN if there is no interval yet, and for an axis. */
double fib_estimate_more_needed (FibEstimate mean, double share);
