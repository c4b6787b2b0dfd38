#pragma once

#include <gtk/gtk.h>

/* Writes what the widget shows now as a PNG, in the screen's pixels: atomically, and off the main thread. The
 * callback's source object is `owner`, and it finishes with fib_export_finish(). */
void fib_export_view (GtkWidget *view, GFile *file, gpointer owner, GAsyncReadyCallback done);
