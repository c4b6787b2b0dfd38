#pragma once

#include <gtk/gtk.h>

/* Draws a bar of a round length with its bottom left corner at `corner`. `zoom` is the widget's pixels to an
 * image pixel; with a pixel size of 0 the length is in image pixels. */
void fib_scale_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot, graphene_point_t corner, double zoom,
                             double pixel_size_um);
