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

typedef struct {
    FibColourModel model;
    int bits;          /* 8, 16 and 32 in the machine's byte order; others below 16 packed, high bit first */
    gboolean is_float; /* else unsigned */
    int stride;        /* samples from one pixel to the next */

    const guint16 *palette; /* the grey level of each of the 2^bits indices */
    int palette_bits;       /* of those levels: 8 or 16 */
} FibSampleLayout;

/* The grey level of a colour, by the luma weights of ITU-R BT.601. A neutral colour keeps its level. */
double fib_grey_of_colour (double red, double green, double blue);

/* A plane of the narrowest type that holds the layout's levels. NULL with an error for an empty image, one
 * past the limits, or a kind of sample that is not read; nothing is allocated then. */
FibPlane *fib_samples_new_plane (const FibSampleLayout *layout, guint32 width, guint32 height,
                                 GError **error);

/* Converts `count` pixels into the plane from (x, y) on. `channels` points at the first pixel's red, green
 * and blue; only the first is used when the model is not RGB. A sample that is not finite becomes 0. */
void fib_samples_to_grey (const FibSampleLayout *layout, const guint8 *const channels[3], int count,
                          FibPlane *plane, int x, int y);
