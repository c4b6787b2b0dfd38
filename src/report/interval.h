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
    double error; /* the standard error */
    guint n;
    guint clusters;
    double degrees; /* of freedom */
} FibEstimate;

/* The two-sided 95 % point of Student's t. */
double fib_student_95 (double degrees);

/* The weighted mean. Its error is the jackknife's, leaving out one cluster at a time; within a single
 * cluster, one value at a time. */
FibEstimate fib_estimate_mean (const FibObservation *observations, guint count);

/* For values of 0 and 1: Wilson's interval, with the count that the clustering leaves in effect. */
FibEstimate fib_estimate_share (const FibObservation *observations, guint count);

/* `b` less `a`, for independent samples, with Welch's degrees of freedom. */
FibEstimate fib_estimate_difference (FibEstimate a, FibEstimate b);

/* How many more values, in clusters like those so far, would narrow the interval to ± `share` of the mean;
 * NAN if there is no interval yet. */
double fib_estimate_more_needed (FibEstimate mean, double share);
