#include "app/canvas/frame.h"

GdkTexture *
fib_texture_from_frame (cairo_surface_t *frame)
{
    int height = cairo_image_surface_get_height (frame);
    gsize stride = cairo_image_surface_get_stride (frame);
    g_autoptr (GBytes) bytes = g_bytes_new_with_free_func (
        cairo_image_surface_get_data (frame), stride * height, (GDestroyNotify) cairo_surface_destroy, frame);

    return gdk_memory_texture_new (cairo_image_surface_get_width (frame), height, GDK_MEMORY_DEFAULT, bytes,
                                   stride);
}
