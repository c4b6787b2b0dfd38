#pragma once

#include "app/panel/table-order.h"

#include <gtk/gtk.h>

/* Gives a view of FibTableRow its columns: id, mark, image, class, the measures chosen last, and remarks. */
void fib_table_columns_add (GtkColumnView *view);
gboolean fib_table_columns_has (GtkColumnView *view, const FibMeasure *measure);

/* A new column comes first among the measures, where it is seen without scrolling. It has no title until
 * fib_table_columns_set_calibrated(). */
void fib_table_columns_show (GtkColumnView *view, const FibMeasure *measure, gboolean shown);

/* The column of images is hidden at first. */
void fib_table_columns_show_images (GtkColumnView *view, gboolean shown);

/* Puts the right units in the titles. */
void fib_table_columns_set_calibrated (GtkColumnView *view, gboolean calibrated);

/* What the clicks on titles ask for. The view's sorter announces a change, but cannot sort. */
FibSorting fib_table_columns_get_sorting (GtkColumnView *view);
