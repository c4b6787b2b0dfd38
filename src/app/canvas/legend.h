#pragma once

#include "app/session.h"

#include <adwaita.h>

/* What the colours stand for, shown in the views that colour by a number. */
#define FIB_TYPE_LEGEND (fib_legend_get_type ())
G_DECLARE_FINAL_TYPE (FibLegend, fib_legend, FIB, LEGEND, AdwBin)

void fib_legend_set_session (FibLegend *self, FibSession *session);
