#pragma once

#include "app/project/workspace.h"

#include <adwaita.h>

/* Sets the workspace's weighting, class, precision and filters. */
#define FIB_TYPE_QUERY_FORM (fib_query_form_get_type ())
G_DECLARE_FINAL_TYPE (FibQueryForm, fib_query_form, FIB, QUERY_FORM, AdwBin)

void fib_query_form_set_workspace (FibQueryForm *self, FibWorkspace *workspace);
