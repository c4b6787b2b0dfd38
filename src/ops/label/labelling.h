#pragma once

#include "gpu/image.h"

/* A corner of the pixel grid: (x, y) is the top left of pixel (x, y). */
typedef struct {
    guint16 x, y;
} FibCorner;

/* A closed polygon along the edges of a region's pixels. Each side is horizontal or vertical, and none is
 * empty. On screen the region lies to the left of the way: an outer contour runs anticlockwise, a hole's
 * clockwise. */
typedef struct {
    const FibCorner *corners;
    guint count;
    gint64 area; /* enclosed, in pixels; positive for holes too */
} FibContour;

/* Connected pixels of one class. */
typedef struct {
    guint32 value; /* the class; 1 in a mask */
    guint32 size;  /* in pixels */
    FibRect box;
    const FibContour *contours; /* the outer one, then the holes in raster order; NULL unless asked for */
    guint contour_count;
} FibRegion;

typedef struct {
    FibImage *labels;   /* 0 for background, else from 1 in raster order of the regions' first pixels */
    FibRegion *regions; /* regions[i] has the label i + 1 */
    guint count;

    /* private */
    FibContour *contours;
    FibCorner *corners;
    struct FibRuns *runs;
} FibLabelling;

#define FIB_NO_BACKGROUND (-1)

/* The longest side that keeps a search along a row within llvmpipe's budget of loop passes. */
#define FIB_LABEL_MAX_SIDE 16384

typedef struct {
    int connectivity; /* 4 or 8 */
    int background;   /* the class that is not labelled, or FIB_NO_BACKGROUND */
    gboolean contours;
} FibLabelOptions;

/* Contour labelling of a mask or a grey image of classes: neighbours of equal class join. If the context
 * fails, as it does for a side past FIB_LABEL_MAX_SIDE, there are no regions. Reference counted across
 * threads. */
FibLabelling *fib_label (FibGpu *gpu, const FibImage *objects, FibLabelOptions options);
FibLabelling *fib_labelling_ref (FibLabelling *labelling);
void fib_labelling_unref (FibLabelling *labelling);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibLabelling, fib_labelling_unref)
