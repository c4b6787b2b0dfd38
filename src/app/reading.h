#pragma once

/* Reads off the main thread. The callback's source object is `owner`. */

#include "model/mask.h"

#include <gio/gio.h>

/* Of a file with as many pages as the image's, the same page; else the first. `image` is set to the one that
 * was given, and lives as long as the answer. */
void fib_read_mask (GFile *file, FibSource *image, gpointer owner, GCancellable *cancellable,
                    GAsyncReadyCallback done);
FibMask *fib_read_mask_finish (GAsyncResult *answer, const FibSource **image, GError **error);
