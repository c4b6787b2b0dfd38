#pragma once

#include "io/stack.h"
#include "ops/label/operator.h"

/* What `label` is to do, with its inputs open. */
typedef struct {
    FibStack *image, *keep_mask; /* the mask may be NULL */
    const char *out, *stats;     /* and so may the statistics */
    FibLabelOperator settings;   /* in the values of the image's planes; 6 and 26 make the pages a volume */
    gboolean fast;
} FibLabelJob;

/* Checks that the inputs fit each other and the limits, labels them, and writes the files. `regions` gets
 * their number, islands included. */
gboolean fib_label_job_run (const FibLabelJob *job, guint64 *regions, GError **error);
