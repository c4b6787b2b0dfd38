#pragma once

/* One reader a format, called by image-file.c. Errors give the cause alone: the caller adds the file's name.
 */

#include "io/metadata.h"

#include <gio/gio.h>

typedef struct {
    int fd; /* open at the file's start; the reader leaves it open */
    guint64 size;
    const char *name;
    int page; /* from 1; a reader gives the first page if the file has no such page */
    GCancellable *cancellable;
    FibMetadata *metadata; /* the reader adds the text that it finds */
    gboolean indices;      /* a PNG with a palette gives its indices instead of their grey levels */
} FibReading;

typedef FibSource *(*FibImageReader) (const FibReading *reading, GError **error);

FibSource *fib_bmp_read (const FibReading *reading, GError **error);
FibSource *fib_jpeg_read (const FibReading *reading, GError **error);
FibSource *fib_png_read (const FibReading *reading, GError **error);
FibSource *fib_tiff_read (const FibReading *reading, GError **error);
