#pragma once

#include "app/session.h"

#include <gtk/gtk.h>

/* Makes a drop-down list show and choose the measure of the session's view. */
void fib_measure_choice_bind (GtkDropDown *choice, FibSession *session);

/* For a tooltip: the formula, and what its letters stand for. Plain text. */
char *fib_measure_explain (const FibMeasure *measure);
