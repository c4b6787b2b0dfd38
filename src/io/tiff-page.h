#pragma once

#include "io/raster.h"
#include "io/tiff-directories.h"
#include "io/tiff-handle.h"

/* What a page's planes hold. */
typedef enum {
    FIB_TIFF_SHOWN,  /* brighter is higher, or else the raster has a palette */
    FIB_TIFF_STORED, /* the numbers in the file, through no palette and never inverted */
    FIB_TIFF_OFFSET, /* the same, but signed ones as FIB_SAMPLE_OFFSET, so that 32 bits stay exact */
} FibTiffLevels;

/* Turns to a page and decodes it into a raster without planes. Errors give the cause alone. */
gboolean fib_tiff_page_read (FibTiffHandle *handle, const FibTiffDirectory *directory, FibTiffLevels levels,
                             GCancellable *cancellable, FibRaster *raster, GError **error);
