#pragma once

#include "base/plane.h"

/* Colour, alpha and a few more. */
#define FIB_MOST_CHANNELS 16

/* One page as a reader hands it over, before it becomes grey. */
typedef struct {
    FibPlane *planes[FIB_MOST_CHANNELS]; /* upright, and all of one size and type */
    int count;
    gboolean colour; /* the first three are red, green and blue */
    gboolean alpha;  /* the last is transparency */

    /* Red, green and blue for every value that the first plane's bits can hold; or NULL. */
    guint16 (*palette)[3];
    int palette_size;
    gboolean from_imagej; /* which saves its display table as a palette */
    gboolean from_bitmap; /* whose indices are no labels, and only save room */

    int bit_depth;   /* of one sample in the file */
    int orientation; /* of TIFF and Exif, which has been undone; 0 if there is none */
    int page, pages;
} FibRaster;

/* Turns the planes upright, and notes the orientation. */
gboolean fib_raster_turn (FibRaster *raster, int orientation, GError **error);

/* Whether its red, green and blue differ anywhere. */
gboolean fib_raster_is_coloured (const FibRaster *raster);

void fib_raster_clear (FibRaster *raster);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibRaster, fib_raster_clear)
