#pragma once

#include "report/report.h"

/* The whole report on A4 pages, in the user's language. Each document is loaded once. The file appears whole
 * or not at all. Needs no OpenGL, and may run on any thread. */
gboolean fib_pdf_write (const FibReport *report, const char *path, GError **error);
