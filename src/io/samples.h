#pragma once

/* From the samples that an image format stores to planes. Shared by the readers. */

#include "io/raster.h"

/* The largest image that is read, far above a stitched montage of a whole section. */
#define FIB_IMAGE_MOST_SIDE 200000
#define FIB_IMAGE_MOST_PIXELS 1000000000

typedef enum {
    FIB_SAMPLE_UNSIGNED,
    FIB_SAMPLE_SIGNED,
    FIB_SAMPLE_OFFSET, /* signed, and read as the unsigned height above the least value of its bits */
    FIB_SAMPLE_FLOAT,
} FibSampleKind;

typedef struct {
    FibSampleKind kind;
    int bits;          /* 8, 16, 24, 32 and 64 in the machine's byte order; others packed, high bit first */
    int stride;        /* samples from one pixel to the next */
    gboolean inverted; /* zero is white */
} FibSampleLayout;

/* Gives the raster `count` planes of the narrowest type that holds the layout's levels. Fails for an empty
 * image, one past the limits, or a kind of sample that is not read; nothing is allocated then. */
gboolean fib_samples_new_planes (const FibSampleLayout *layout, guint32 width, guint32 height, int count,
                                 FibRaster *raster, GError **error);

/* Converts a row of `count` pixels into the planes from (x, y) on. There is a plane for each of a pixel's
 * samples. */
void fib_samples_unpack (const FibSampleLayout *layout, const guint8 *row, int count, FibPlane *const *planes,
                         int x, int y);

/* Programs mark a missing value as NaN, as infinity or as a number near the end of the range. Such a pixel
 * gets the lowest real level, or the highest if it is positive. */
void fib_samples_make_finite (FibPlane *plane);
