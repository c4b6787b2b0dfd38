#include "app/canvas/pixel-grid.h"

#include <math.h>

/* Of a device pixel; GTK places widgets in single precision. */
#define ROUNDING 1e-3

static GdkSurface *
surface_of (GtkWidget *widget)
{
    GtkNative *native = gtk_widget_get_native (widget);
    return native ? gtk_native_get_surface (native) : NULL;
}

/* Fractional scales came with GTK 4.12, and its property "scale". */
static double
scale_of (GtkWidget *widget)
{
    GdkSurface *surface = surface_of (widget);
    double scale = gtk_widget_get_scale_factor (widget);

    if (surface && g_object_class_find_property (G_OBJECT_GET_CLASS (surface), "scale"))
        g_object_get (surface, "scale", &scale, NULL);
    return scale;
}

static FibPoint
place_on_surface (GtkWidget *widget)
{
    GtkNative *native = gtk_widget_get_native (widget);
    graphene_point_t at;
    FibPoint border;

    if (!native || !gtk_widget_compute_point (widget, GTK_WIDGET (native), graphene_point_zero (), &at))
        return (FibPoint){ 0, 0 };
    gtk_native_get_surface_transform (native, &border.x, &border.y);
    return (FibPoint){ at.x + border.x, at.y + border.y };
}

FibPixelGrid
fib_pixel_grid_at (FibPoint place, int width, int height, double scale)
{
    double left = floor (place.x * scale + ROUNDING), top = floor (place.y * scale + ROUNDING);
    double right = ceil ((place.x + width) * scale - ROUNDING);
    double bottom = ceil ((place.y + height) * scale - ROUNDING);

    return (FibPixelGrid){
        scale, { left / scale - place.x, top / scale - place.y }, (int) (right - left), (int) (bottom - top)
    };
}

FibPixelGrid
fib_pixel_grid_of (GtkWidget *widget)
{
    return fib_pixel_grid_at (place_on_surface (widget), gtk_widget_get_width (widget),
                              gtk_widget_get_height (widget), scale_of (widget));
}

static void
on_realize (GtkWidget *widget)
{
    g_signal_connect_object (surface_of (widget), "notify::scale", G_CALLBACK (gtk_widget_queue_allocate),
                             widget, G_CONNECT_SWAPPED);
}

void
fib_pixel_grid_watch (GtkWidget *widget)
{
    g_signal_connect (widget, "notify::scale-factor", G_CALLBACK (gtk_widget_queue_allocate), NULL);
    g_signal_connect (widget, "realize", G_CALLBACK (on_realize), NULL);
}
