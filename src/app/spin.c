#include "app/spin.h"

#include "base/number.h"

static int
on_input (GtkSpinButton *spin, double *value, gpointer data)
{
    if (!fib_number_parse (gtk_editable_get_text (GTK_EDITABLE (spin)), value))
        *value = gtk_spin_button_get_value (spin);
    return TRUE;
}

void
fib_spin_take_either_mark (GtkSpinButton *spin)
{
    /* A numeric spin button drops the other mark as it is typed, which turns 2.5 into 25. */
    gtk_spin_button_set_numeric (spin, FALSE);
    g_signal_connect (spin, "input", G_CALLBACK (on_input), NULL);
}
