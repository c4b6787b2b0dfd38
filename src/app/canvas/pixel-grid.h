#pragma once

#include "base/geometry.h"

#include <gtk/gtk.h>

/* The screen's pixels under a widget. At a scale such as 1.5 they begin a little before the widget does, and
 * a picture is sharp only if it is drawn from there. */
typedef struct {
    double scale;    /* device pixels to one of the widget's units */
    FibPoint corner; /* of the first pixel, in the widget's coordinates */
    int width, height;
} FibPixelGrid;

/* Of an area at this place on a surface. */
FibPixelGrid fib_pixel_grid_at (FibPoint place, int width, int height, double scale);

/* From the widget's allocation on. */
FibPixelGrid fib_pixel_grid_of (GtkWidget *widget);

/* Has the widget allocated anew whenever its scale changes. */
void fib_pixel_grid_watch (GtkWidget *widget);
