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

/* Where a region's pixels lie, in pixels from the image's top left corner, with y downwards. */
typedef struct {
    FibPoint centroid;
    double xx, xy, yy; /* the covariance of the pixels' centres, divided by their number */

    /* The least rectangle around the whole pixels that has its length along the covariance's major axis. */
    FibPoint box_centre;
    double box_length, box_width;
    double box_angle; /* anticlockwise on screen from the horizontal, 0 up to pi; 0 without a major axis */
} FibRegionShape;

typedef struct {
    FibImage *labels;       /* 0 for background, else from 1 in raster order of the regions' first pixels */
    FibRegion *regions;     /* regions[i] has the label i + 1 */
    FibRegionShape *shapes; /* likewise; NULL unless asked for */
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
    int connectivity;  /* 4 or 8 */
    gint64 background; /* the class that is not labelled, or FIB_NO_BACKGROUND */
    gboolean contours;
    gboolean shapes;
    gboolean unpainted; /* leaves `labels` NULL, for callers that need only the regions or map.h */
} FibLabelOptions;

/* Contour labelling of a mask, or of classes in an image of grey or of labels: neighbours of equal class
 * join. If the context fails, as it does for a side past FIB_LABEL_MAX_SIDE, there are no regions. */
FibLabelling *fib_label (FibGpu *gpu, const FibImage *objects, FibLabelOptions options);
void fib_labelling_free (FibLabelling *labelling);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibLabelling, fib_labelling_free)
