#pragma once

#include <gtk/gtk.h>

/* Gives the button a menu that sorts the view, since the keyboard cannot reach a column's title. */
void fib_table_sort_menu_attach (GtkMenuButton *button, GtkColumnView *view);
