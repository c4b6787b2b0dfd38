#pragma once

#include "base/plane.h"
#include "io/tiff-handle.h"

#include <gio/gio.h>

/* What a page's plane holds. Colour always becomes grey. */
typedef enum {
    FIB_TIFF_GREY,   /* brighter is higher */
    FIB_TIFF_STORED, /* the numbers in the file, through no palette and never inverted */
    FIB_TIFF_OFFSET, /* the same, but signed ones as FIB_SAMPLE_OFFSET, so that 32 bits stay exact */
} FibTiffLevels;

/* Decodes the handle's current page, upright and whole or not at all. Errors give the cause alone. */
FibPlane *fib_tiff_page_read (FibTiffHandle *handle, FibTiffLevels levels, GCancellable *cancellable,
                              GError **error);
