#pragma once

#include "view/picture.h"
#include "view/scene.h"

#include <cairo.h>

/* Draws a frame: an ARGB32 image surface of the viewport's size, transparent beyond the image. Magnified
 * pixels are crisp squares and reduced ones are averaged. A picture's textures must be of `gpu` or of a
 * context that shares with it. */
cairo_surface_t *fib_render (FibGpu *gpu, const FibPicture *picture, const FibViewScene *scene,
                             GError **error);
