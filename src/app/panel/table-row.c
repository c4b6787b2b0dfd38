#include "app/panel/table-row.h"

G_DEFINE_FINAL_TYPE (FibTableRow, fib_table_row, G_TYPE_OBJECT)

static void
fib_table_row_finalize (GObject *object)
{
    fib_result_unref (FIB_TABLE_ROW (object)->result);
    G_OBJECT_CLASS (fib_table_row_parent_class)->finalize (object);
}

static void
fib_table_row_class_init (FibTableRowClass *class)
{
    G_OBJECT_CLASS (class)->finalize = fib_table_row_finalize;
    g_signal_new ("changed", FIB_TYPE_TABLE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fib_table_row_init (FibTableRow *self)
{
}

FibTableRow *
fib_table_row_new (FibResult *result, const FibFibre *fibre, guint rank)
{
    FibTableRow *self = g_object_new (FIB_TYPE_TABLE_ROW, NULL);

    fib_table_row_set (self, result, fibre, rank);
    return self;
}

void
fib_table_row_set (FibTableRow *self, FibResult *result, const FibFibre *fibre, guint rank)
{
    fib_result_ref (result);
    g_clear_pointer (&self->result, fib_result_unref);
    self->result = result;
    self->fibre = fibre;
    self->rank = rank;
    g_signal_emit_by_name (self, "changed");
}
