#pragma once

#include "base/plane.h"
#include "io/tiff-handle.h"

#include <gio/gio.h>

/* Decodes the handle's current page to upright grey, whole or not at all, and gives the bits of one of its
 * samples. Errors give the cause alone. */
FibPlane *fib_tiff_page_read (FibTiffHandle *handle, int *bit_depth, GCancellable *cancellable,
                              GError **error);
