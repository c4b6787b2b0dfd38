#pragma once

#include "measure/measures.h"

/* Of one measure over included fibres. What the count does not allow is NAN. */
typedef struct {
    guint n;
    double mean, sd, median, min, max; /* sd with n - 1 */
} FibSummary;

typedef struct {
    guint objects, included, at_edge, doubtful;
    guint by_class[FIB_CLASS_COUNT]; /* all objects */
    guint included_by_class[FIB_CLASS_COUNT];
    double area_fraction; /* of the analysed regions that is wall of a fibre or a shive, included or not */
} FibCounts;

/* Both pool the objects of `count` results, which are all calibrated or all not. */
FibSummary fib_summarise (FibResult *const *results, guint count, const FibMeasure *measure);
FibCounts fib_count_objects (FibResult *const *results, guint count);
