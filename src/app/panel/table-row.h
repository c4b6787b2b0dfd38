#pragma once

#include "model/result.h"

#include <glib-object.h>

/* An item of the table's model. Rows are reused for each new result, which keeps the cells' widgets and the
 * scroll position. Signal: "changed". */
#define FIB_TYPE_TABLE_ROW (fib_table_row_get_type ())
G_DECLARE_FINAL_TYPE (FibTableRow, fib_table_row, FIB, TABLE_ROW, GObject)

struct _FibTableRow {
    GObject parent;

    FibResult *result;
    const FibFibre *fibre;
    guint rank; /* among the doubtful, from 1; else 0 */
};

FibTableRow *fib_table_row_new (FibResult *result, const FibFibre *fibre, guint rank);
void fib_table_row_set (FibTableRow *self, FibResult *result, const FibFibre *fibre, guint rank);
