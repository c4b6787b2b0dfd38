#pragma once

#include <gtk/gtk.h>

/* Says what a screen reader calls the widget. A drop-down is called by this name and its chosen string. */
void fib_set_accessible_name (gpointer widget, const char *name);
