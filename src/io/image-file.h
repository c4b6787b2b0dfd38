#pragma once

#include "model/source.h"

#include <gio/gio.h>

/* Reads a micrograph; the content decides the format. Errors name the file and the cause. Thread-safe. */
FibSource *fib_image_file_read (const char *path, GCancellable *cancellable, GError **error);
