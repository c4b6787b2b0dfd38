#pragma once

#include <adwaita.h>

/* Makes the colour scheme and the choice of renderer follow their settings, once the application starts up.
 * Call it before there is a second thread. */
void fib_preferences_apply (AdwApplication *application);

void fib_preferences_show (GtkWindow *parent);
