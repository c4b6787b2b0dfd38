#pragma once

#include "app/project/workspace.h"

#include <gtk/gtk.h>

/* Edits the name and the details of the sample that holds the image. */
void fib_sample_dialog_show (GtkWindow *parent, FibWorkspace *workspace, const FibStoredSource *image);
