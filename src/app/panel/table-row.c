#include "app/panel/table-row.h"

G_DEFINE_FINAL_TYPE (FibTableRow, fib_table_row, G_TYPE_OBJECT)

static void
fib_table_row_class_init (FibTableRowClass *class)
{
    g_signal_new ("changed", FIB_TYPE_TABLE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fib_table_row_init (FibTableRow *self)
{
}

void
fib_table_row_set (FibTableRow *self, const FibResult *result, const FibFibre *fibre)
{
    if (result == self->result && fibre == self->fibre)
        return;
    self->result = result;
    self->fibre = fibre;
    g_signal_emit_by_name (self, "changed");
}

const char *
fib_table_mark_icon (const FibFibre *fibre)
{
    const FibMarks *marks = &fibre->marks;

    if (fibre->doubts)
        return "dialog-warning-symbolic";
    if (marks->note)
        return "fibresect-note-symbolic";
    if (marks->reshaped || marks->class_given || marks->verdict)
        return "document-edit-symbolic";
    return marks->accepted ? "object-select-symbolic" : NULL;
}
