#pragma once

/* A table as wide as the sheet, filled cell by cell. It runs over pages, and repeats its head on each. */

#include "report/interval.h"
#include "report/pdf/sheet.h"

#define FIB_MOST_COLUMNS 12

typedef enum {
    FIB_COLUMN_NUMBER, /* to the right */
    FIB_COLUMN_TEXT,   /* wrapped */
    FIB_COLUMN_NAME,   /* kept on one line if it can be */
} FibColumnKind;

typedef struct {
    const char *title;
    double width; /* in proportion to the others */
    FibColumnKind kind;
} FibColumn;

/* A plain value that borrows the sheet and the columns. */
typedef struct {
    FibSheet *sheet;
    const FibColumn *columns;
    int count, filled;
    int head_page; /* where the head was last drawn */
    PangoLayout *cells[FIB_MOST_COLUMNS];
} FibTable;

FibTable fib_table_begin (FibSheet *sheet, const FibColumn *columns, int count);

/* After a whole row. The caption may be NULL. */
void fib_table_end (FibTable *table, const char *caption);

/* Roughly, for so many rows of one line, with a head and a caption. */
double fib_table_height (guint rows);

/* A row of its own, in bold, that stays on one page with so many more. */
void fib_table_group (FibTable *table, const char *text, guint rows);

void fib_table_add (FibTable *table, const char *text);
void fib_table_take (FibTable *table, char *text);
void fib_table_add_count (FibTable *table, guint count);

/* What is not finite becomes a dash. A signed number has its plus. */
void fib_table_add_number (FibTable *table, double value, int decimals);
void fib_table_add_signed (FibTable *table, double value, int decimals);
void fib_table_add_interval (FibTable *table, FibEstimate estimate, int decimals, gboolean is_signed);

/* Those that show three digits of such a value. Numbers that are compared get the same. */
int fib_decimals_for (double typical);
