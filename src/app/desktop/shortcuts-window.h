#pragma once

#include <gtk/gtk.h>

/* Lists fib_keys(), a page for each topic. */
void fib_shortcuts_window_show (GtkWindow *parent);
