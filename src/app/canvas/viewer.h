#pragma once

#include "app/canvas/canvas.h"

#include <adwaita.h>

/* The canvas and the bar below it: view, opacity, what lies under the pointer, and zoom. */
#define FIB_TYPE_VIEWER (fib_viewer_get_type ())
G_DECLARE_FINAL_TYPE (FibViewer, fib_viewer, FIB, VIEWER, AdwBin)

void fib_viewer_set_session (FibViewer *self, FibSession *session);
FibCanvas *fib_viewer_get_canvas (FibViewer *self);
void fib_viewer_set_mode (FibViewer *self, FibViewMode mode);
