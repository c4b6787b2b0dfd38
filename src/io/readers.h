#pragma once

/* One reader a format, called by image-file.c. Errors give the cause alone: the caller adds the file's name.
 */

#include "io/metadata.h"
#include "io/raster.h"

#include <gio/gio.h>

typedef struct {
    int fd; /* open at the file's start; the reader leaves it open */
    guint64 size;
    int page; /* from 1; a reader gives the first page if the file has no such page */
    GCancellable *cancellable;
    FibMetadata *metadata; /* the reader adds the text that it finds */
    gboolean stored;       /* the numbers in the file are wanted, never inverted */
} FibReading;

/* The raster comes as page 1 of 1, without planes. After a failure it can only be cleared. */
typedef gboolean (*FibImageReader) (const FibReading *reading, FibRaster *raster, GError **error);

gboolean fib_bmp_read (const FibReading *reading, FibRaster *raster, GError **error);
gboolean fib_jpeg_read (const FibReading *reading, FibRaster *raster, GError **error);
gboolean fib_png_read (const FibReading *reading, FibRaster *raster, GError **error);
gboolean fib_tiff_read (const FibReading *reading, FibRaster *raster, GError **error);
