#pragma once

/* From the samples that an image format stores to grey levels. Shared by the readers. */

#include "base/plane.h"

/* The largest image that is read, far above a stitched montage of a whole section. */
#define FIB_IMAGE_MOST_SIDE 200000
#define FIB_IMAGE_MOST_PIXELS 1000000000

typedef enum {
    FIB_COLOUR_BLACK_IS_ZERO,
    FIB_COLOUR_WHITE_IS_ZERO,
    FIB_COLOUR_PALETTE,
    FIB_COLOUR_RGB,
} FibColourModel;

typedef enum {
    FIB_SAMPLE_UNSIGNED,
    FIB_SAMPLE_SIGNED,
    FIB_SAMPLE_OFFSET, /* signed, and read as the unsigned height above the least value of its bits */
    FIB_SAMPLE_FLOAT,
} FibSampleKind;

typedef struct {
    FibColourModel model;
    FibSampleKind kind;
    int bits;   /* 8, 16, 24, 32 and 64 in the machine's byte order; others packed, high bit first */
    int stride; /* samples from one pixel to the next */
    gboolean interleaved; /* green and blue follow red in the same row */

    const guint16 *palette; /* the grey level of each of the 2^bits indices */
    int palette_bits;       /* of those levels: 8 or 16 */
} FibSampleLayout;

/* The grey level of a colour, by the luma weights of ITU-R BT.601. A neutral colour keeps its level. */
double fib_grey_of_colour (double red, double green, double blue);

/* A plane of the narrowest type that holds the layout's levels. NULL with an error for an empty image, one
 * past the limits, or a kind of sample that is not read; nothing is allocated then. */
FibPlane *fib_samples_new_plane (const FibSampleLayout *layout, guint32 width, guint32 height,
                                 GError **error);

/* Converts `count` pixels into the plane from (x, y) on. `rows` has one row, or three for RGB that is not
 * interleaved. */
void fib_samples_to_grey (const FibSampleLayout *layout, const guint8 *const *rows, int count,
                          FibPlane *plane, int x, int y);

/* Programs mark a missing value as NaN, as infinity or as a number near the end of the range. Such a pixel
 * gets the lowest real level, or the highest if it is positive. */
void fib_samples_make_finite (FibPlane *plane);
