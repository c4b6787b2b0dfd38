#pragma once

#include <gtk/gtk.h>

/* Gives a view of FibTableRow its columns: id, class, the headline measures and remarks. */
void fib_table_columns_add (GtkColumnView *view);

/* Puts the right units in the titles. */
void fib_table_columns_set_calibrated (GtkColumnView *view, gboolean calibrated);
