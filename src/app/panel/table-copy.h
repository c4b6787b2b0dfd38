#pragma once

#include "app/errand.h"
#include "app/panel/table-order.h"
#include "model/sample-info.h"

#include <gtk/gtk.h>

/* Puts rows on the clipboard of its widget, as text for a spreadsheet. */
FibErrand *fib_table_copier_new (GtkWidget *widget);
void fib_table_copy (FibErrand *copier, FibTableOrder *order, const GtkBitset *positions,
                     const FibSampleInfo *sample);
