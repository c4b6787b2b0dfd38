#pragma once

#include "base/plane.h"

/* The picture upright, given the orientation of TIFF and Exif, from 1 to 8; any other counts as 1. Returns a
 * new reference, or NULL when memory runs out. */
FibPlane *fib_orientation_undo (FibPlane *stored, int orientation, GError **error);

/* Whether undoing it makes rows into columns. */
gboolean fib_orientation_transposes (int orientation);
