#pragma once

#include "app/session.h"

#include <adwaita.h>

/* The histogram of the filtered image, on which the threshold is dragged or moved with the arrow keys. */
#define FIB_TYPE_LEVEL_CHART (fib_level_chart_get_type ())
G_DECLARE_FINAL_TYPE (FibLevelChart, fib_level_chart, FIB, LEVEL_CHART, GtkWidget)

void fib_level_chart_set_session (FibLevelChart *self, FibSession *session);
