#pragma once

#include "app/tools/selection-bar.h"
#include "app/tools/tool.h"

#include <adwaita.h>

/* A button for each tool. It holds the chosen tool and its stroke. Property: "tool", the tool's name. Points
 * are in the canvas's coordinates. */
#define FIB_TYPE_TOOLBOX (fib_toolbox_get_type ())
G_DECLARE_FINAL_TYPE (FibToolbox, fib_toolbox, FIB, TOOLBOX, AdwBin)

/* The hint and the tool's controls go in `bar`; for a tool without any, the selection's buttons. */
void fib_toolbox_attach (FibToolbox *self, FibSession *session, FibCanvas *canvas, GtkBox *bar);

/* Returns to the first tool if the chosen one's controls stand in its place. */
FibSelectionBar *fib_toolbox_show_selection_bar (FibToolbox *self);

void fib_toolbox_nudge (FibToolbox *self, int direction);

/* At NAN when the pointer is elsewhere, or pans. */
void fib_toolbox_hover (FibToolbox *self, FibPoint point);
void fib_toolbox_press (FibToolbox *self, FibPoint point, gboolean modified);
void fib_toolbox_drag (FibToolbox *self, FibPoint point);
void fib_toolbox_release (FibToolbox *self);
void fib_toolbox_drop_stroke (FibToolbox *self);

/* Whether a drag from the last press pans. */
gboolean fib_toolbox_pans (FibToolbox *self);

/* Drops a stroke in progress, or else returns to the first tool. FALSE if there was nothing to do. */
gboolean fib_toolbox_escape (FibToolbox *self);
