#pragma once

#include "app/panel/scope.h"

#include <adwaita.h>

/* A sortable row for each object. Signal: "picked", when the user has chosen rows. */
#define FIB_TYPE_TABLE (fib_table_get_type ())
G_DECLARE_FINAL_TYPE (FibTable, fib_table, FIB, TABLE, AdwBin)

void fib_table_set_scope (FibTable *self, FibScope *scope);

/* Whether its rows are those of the scope, sorted as asked. */
gboolean fib_table_is_current (FibTable *self);
