#pragma once

#include "measure/measures.h"

#include <glib-object.h>

typedef enum {
    FIB_SHOWS_ID,
    FIB_SHOWS_MARK,
    FIB_SHOWS_IMAGE,
    FIB_SHOWS_CLASS,
    FIB_SHOWS_MEASURE,
    FIB_SHOWS_REMARK,
} FibTableContent;

typedef struct {
    FibTableContent content;
    const FibMeasure *measure;
    guint width_chars;
} FibTableColumn;

/* One of the rows in sight. It stays, with its cells' widgets, while objects pass through it. Signal:
 * "changed". */
#define FIB_TYPE_TABLE_ROW (fib_table_row_get_type ())
G_DECLARE_FINAL_TYPE (FibTableRow, fib_table_row, FIB, TABLE_ROW, GObject)

struct _FibTableRow {
    GObject parent;

    /* The table's order keeps them. */
    const FibResult *result;
    const FibFibre *fibre;
};

void fib_table_row_set (FibTableRow *self, const FibResult *result, const FibFibre *fibre);

/* For the column of marks; NULL for none. */
const char *fib_table_mark_icon (const FibFibre *fibre);
