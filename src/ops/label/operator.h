#pragma once

#include "ops/label/labelling.h"

/* The label operator: thresholds, then contour labelling, then removal of islands. */
typedef struct {
    FibLabelOptions labelling; /* its background is a value of the thresholded image, if there is one */

    /* If `thresholded`, values from the one to the other, both included, first become 1 and all others 0. */
    gboolean thresholded;
    int min_threshold, max_threshold;

    guint32 min_size;          /* a region of fewer pixels is an island */
    const FibImage *keep_mask; /* of the image's size; a region that reaches into it stays. May be NULL */
} FibLabelOperator;

/* The numbers are those of the statistics file. */
typedef enum {
    FIB_MARK_NONE = 0,
    FIB_MARK_REMOVED = 1,
    FIB_MARK_IN_MASK = 2,
} FibRegionMark;

typedef struct {
    FibLabelling *labelling; /* every region, islands included */
    FibRegionMark *marks;    /* by region */
    FibImage *labels;        /* with 0 for the islands; the others keep their numbers */
} FibLabelResult;

/* Labels a grey image. If the context fails, there are no regions. */
FibLabelResult fib_label_operator_run (FibGpu *gpu, const FibImage *grey, const FibLabelOperator *settings);
void fib_label_result_clear (FibLabelResult *result);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibLabelResult, fib_label_result_clear)
