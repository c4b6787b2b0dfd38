#pragma once

/* Reads off the main thread. The callback's source object is `owner`. */

#include "model/document.h"

#include <gio/gio.h>

/* As fib_mask_file_read() does. `image` is set to the document's, and lives as long as the answer. */
void fib_read_mask (GFile *file, const FibDocument *document, gpointer owner, GCancellable *cancellable,
                    GAsyncReadyCallback done);
FibMask *fib_read_mask_finish (GAsyncResult *answer, const FibSource **image, GError **error);
