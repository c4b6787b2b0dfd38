#pragma once

#include "app/session.h"

#include <adwaita.h>

/* The thickness profile of the one selected object. The pointer and the arrow keys point at its wall. */
#define FIB_TYPE_PROFILE_CHART (fib_profile_chart_get_type ())
G_DECLARE_FINAL_TYPE (FibProfileChart, fib_profile_chart, FIB, PROFILE_CHART, GtkDrawingArea)

void fib_profile_chart_set_session (FibProfileChart *self, FibSession *session);
