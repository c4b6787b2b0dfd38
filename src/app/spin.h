#pragma once

#include <gtk/gtk.h>

/* Lets either decimal mark be typed, in any locale. What is no number leaves the value alone. */
void fib_spin_take_either_mark (GtkSpinButton *spin);
