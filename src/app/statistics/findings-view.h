#pragma once

#include "app/statistics/findings.h"

#include <gtk/gtk.h>

/* A table, the distributions and the cautions. Takes the computed findings over. */
GtkWidget *fib_findings_view_new (FibFindings *findings);
