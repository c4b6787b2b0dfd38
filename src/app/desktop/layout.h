#pragma once

/* Gives a new window the sizes of the one that was closed last, as far as they fit. */

#include <gtk/gtk.h>

void fib_layout_keep_window (GtkWindow *window);

/* The size of the start or the end child, under `size_key`, and unless `shown_key` is NULL whether it is
 * visible. The keys must be static. */
void fib_layout_keep_pane (GtkPaned *paned, GtkPackType side, const char *size_key, const char *shown_key);
