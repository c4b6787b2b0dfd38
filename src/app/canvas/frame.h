#pragma once

#include <gtk/gtk.h>

/* Takes over a frame that the worker has drawn, without copying it. */
GdkTexture *fib_texture_from_frame (cairo_surface_t *frame);
