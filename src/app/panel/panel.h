#pragma once

#include "app/project/workspace.h"

#include <adwaita.h>

/* The measurements: pages of summary, histogram and detail above the table. Signal: "picked", as the table's.
 */
#define FIB_TYPE_PANEL (fib_panel_get_type ())
G_DECLARE_FINAL_TYPE (FibPanel, fib_panel, FIB, PANEL, AdwBin)

void fib_panel_set_workspace (FibPanel *self, FibWorkspace *workspace);

/* Whether it shows the newest picture's measures; with many objects they follow a moment later. */
gboolean fib_panel_is_current (FibPanel *self);
