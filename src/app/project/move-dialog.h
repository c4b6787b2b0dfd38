#pragma once

#include "app/project/workspace.h"

#include <gtk/gtk.h>

/* Asks which other or new sample the live image goes to. */
void fib_move_dialog_show (GtkWindow *parent, FibWorkspace *workspace);
