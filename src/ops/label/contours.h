#pragma once

#include "ops/label/labelling.h"
#include "ops/label/runs.h"

/* These three are laid out as the shaders write them. */
typedef struct {
    gint32 area;      /* negative for a hole */
    guint32 not_left; /* complemented, so that the whole box is maxima that start from 0 */
    guint32 right, bottom;
} FibContourTotals;

typedef struct {
    guint32 top, value;
} FibContourOrigin;

typedef struct {
    guint32 first, count; /* in pairs of corners */
} FibContourPlace;

/* All contours of an image, in raster order of their topmost, leftmost vertical edges. So a region's outer
 * contour comes before its holes. */
typedef struct {
    guint count, outer_count;
    guint32 *labels;
    FibContourTotals *totals;
    FibContourOrigin *origins;
    FibContourPlace *places; /* NULL, like `corners`, unless the options ask for contours */
    FibCorner *corners;
    FibRegionShape *shapes; /* by label; NULL unless the options ask for them */
} FibContourTable;

/* Finds the contours of the runs of `objects`, and fills in runs->labels. If the context fails, there are
 * none. */
FibContourTable fib_contours_find (FibGpu *gpu, const FibImage *objects, FibRuns *runs,
                                   FibLabelOptions options);
void fib_contour_table_clear (FibContourTable *table);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibContourTable, fib_contour_table_clear)
