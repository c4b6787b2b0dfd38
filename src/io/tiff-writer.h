#pragma once

#include "base/plane.h"

/* Writes a grey TIFF of the plane's own pixel type, atomically. Errors name the file and the cause. */
gboolean fib_tiff_write (const char *path, const FibPlane *plane, GError **error);
