#pragma once

#include "model/palette.h"

#include <gtk/gtk.h>

/* A dot of a colour, for legends. */
GtkWidget *fib_swatch_new (FibColour colour);
void fib_swatch_set_colour (GtkWidget *swatch, FibColour colour);
