#pragma once

#include "base/plane.h"

/* Writes a grey TIFF of the plane's own pixel type, atomically. Errors name the file and the cause. */
gboolean fib_tiff_write (const char *path, const FibPlane *plane, GError **error);

/* The same for a U32 plane of labels: in 16 bits if they fit, and with a pixel size, unless 0, that ImageJ
 * reads. */
gboolean fib_tiff_write_labels (const char *path, const FibPlane *labels, guint32 greatest,
                                double pixel_size_um, GError **error);
