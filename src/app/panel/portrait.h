#pragma once

#include "app/session.h"

#include <adwaita.h>

/* A picture of the one selected object, with its outline and the place that is pointed at. */
#define FIB_TYPE_PORTRAIT (fib_portrait_get_type ())
G_DECLARE_FINAL_TYPE (FibPortrait, fib_portrait, FIB, PORTRAIT, GtkWidget)

void fib_portrait_set_session (FibPortrait *self, FibSession *session);
