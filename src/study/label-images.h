#pragma once

#include "model/result.h"
#include "study/out-folder.h"

/* Writes STEM.labels.tif and STEM.lumens.tif, the size of the source and calibrated for ImageJ. `walls` is
 * the U32 plane of ids that covers the result's region. Needs memory for a few rows only. */
gboolean fib_label_images_write (const FibSource *source, const FibResult *result, const FibPlane *walls,
                                 FibOutFolder *folder, const char *stem, GError **error);
