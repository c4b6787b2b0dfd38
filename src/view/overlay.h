#pragma once

#include "view/picture.h"

/* Writes the blended view at 1:1 with outlines and ids, atomically. */
gboolean fib_overlay_write_png (FibGpu *gpu, const FibPicture *picture, const char *path, GError **error);
