#pragma once

/* One reader a format, called by image-file.c. Each is given an open file at its start, leaves it open, and
 * calls the source `name`. Errors give the cause alone: the caller adds the file's name. */

#include "model/source.h"

#include <gio/gio.h>

typedef FibSource *(*FibImageReader) (int fd, const char *name, GCancellable *cancellable, GError **error);

FibSource *fib_png_read (int fd, const char *name, GCancellable *cancellable, GError **error);
FibSource *fib_tiff_read (int fd, const char *name, GCancellable *cancellable, GError **error);
