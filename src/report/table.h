#pragma once

/* The table of objects, cell by cell, as every format has it. */

#include "report/report.h"

/* Text, a number, or with neither nothing. */
typedef struct {
    const char *text; /* good until the next row */
    double number;    /* NAN if there is none */
    gboolean whole;
} FibCell;

/* Gets the columns' names first, as row 0. */
typedef void (*FibRowFunc) (guint row, const FibCell *cells, guint count, gpointer data);

/* `only` is a set of the FibFibre to take, or NULL for all. */
void fib_table_of_objects (const FibReport *report, GHashTable *only, FibRowFunc take, gpointer data);

/* A row for each rung of each counted fibre. */
void fib_table_of_profiles (const FibReport *report, FibRowFunc take, gpointer data);
