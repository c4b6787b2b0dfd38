#pragma once

#include "report/report.h"

/* Writes the sheets Summary, Fibres, Distributions and Definitions as XLSX, atomically. Like the CSV, it is
 * the same in every locale. */
gboolean fib_workbook_write (const FibReport *report, const char *path, GError **error);
