#pragma once

#include "ops/label/labelling.h"

/* The label operator: thresholds, then contour labelling, then removal of islands. Its values are a grey
 * image, or for 32 bits one of labels. volume.h has the same for three dimensions. */
typedef struct {
    FibLabelOptions labelling; /* its background is a value of the thresholded image, if there is one */

    /* If `thresholded`, values from the one to the other, both included, first become 1 and all others 0. */
    gboolean thresholded;
    guint32 min_threshold, max_threshold;

    guint32 min_size; /* a region of fewer pixels is an island */
} FibLabelOperator;

/* The numbers are those of the statistics file. */
typedef enum {
    FIB_MARK_NONE = 0,
    FIB_MARK_REMOVED = 1,
    FIB_MARK_IN_MASK = 2,
} FibRegionMark;

typedef struct {
    FibLabelling *labelling; /* every region, islands included; unpainted */
    FibRegionMark *marks;    /* by region */
    FibImage *labels;        /* with 0 for the islands; the others keep their numbers */
} FibLabelResult;

/* A region that reaches into `keep_mask`, which is NULL or of the image's size, stays. If the context fails,
 * there are no regions. */
FibLabelResult fib_label_operator_run (FibGpu *gpu, const FibImage *values, const FibImage *keep_mask,
                                       const FibLabelOperator *settings);
void fib_label_result_clear (FibLabelResult *result);

/* The first and the last step: a new reference to what is labelled, and a region's mark. */
FibImage *fib_label_operator_classes (FibGpu *gpu, const FibImage *values, const FibLabelOperator *settings);
FibRegionMark fib_label_operator_mark (const FibLabelOperator *settings, guint32 size, gboolean in_mask);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibLabelResult, fib_label_result_clear)
