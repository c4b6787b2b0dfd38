#pragma once

#include "measure/measures.h"

typedef enum {
    FIB_WEIGHT_PLAIN,
    FIB_WEIGHT_BY_WALL_AREA,
    FIB_WEIGHT_EDGE_CORRECTED,
    FIB_WEIGHT_COUNT,
} FibWeighting;

/* The word in files and options, such as "wall_area". */
const char *fib_weighting_key (FibWeighting weighting);

/* Translated. */
const char *fib_weighting_label (FibWeighting weighting);

/* Keeps the fibres whose measure lies from `least` to `most`, in the unit of its column; either may be
 * infinite. A fibre that the measure does not apply to fails. */
typedef struct {
    const FibMeasure *measure;
    double least, most;
} FibFilter;

#define FIB_MOST_FILTERS 16

/* Which of the included fibres statistics count, and how. A plain value; zeroed, it counts all alike. */
typedef struct {
    FibWeighting weighting;
    gboolean one_class;
    FibClass kind;
    FibFilter filters[FIB_MOST_FILTERS];
    guint filter_count;
} FibQuery;

gboolean fib_query_counts (const FibQuery *query, const FibFibre *fibre, const FibResult *result);

static inline FibQuery
fib_query_of_class (const FibQuery *query, FibClass kind)
{
    FibQuery narrower = *query;
    narrower.one_class = TRUE;
    narrower.kind = kind;
    return narrower;
}

/* Adds a filter from text such as "wall_area>=50", or fails with FIB_ERROR_USAGE. */
gboolean fib_query_parse_filter (FibQuery *query, const char *text, GError **error);

/* Such as "Wall area at least 50 µm²"; translated. */
char *fib_filter_describe (const FibFilter *filter, gboolean calibrated);

/* Such as "50 <= wall_area_um2", the same in every locale. */
char *fib_filter_format (const FibFilter *filter, gboolean calibrated);
