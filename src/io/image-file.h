#pragma once

#include "model/source.h"

#include <gio/gio.h>

/* Reads one page of a micrograph, whole or not at all, with its pixel size and information bar. The content
 * decides the format. Pages count from 1, without thumbnails. Errors name the file and the cause; the
 * source's warnings give the cause alone. Thread-safe. */
FibSource *fib_image_file_read_page (const char *path, int page, GCancellable *cancellable, GError **error);

/* The same for the first page. */
FibSource *fib_image_file_read (const char *path, GCancellable *cancellable, GError **error);
