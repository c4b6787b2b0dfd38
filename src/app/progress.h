#pragma once

#include "app/session.h"

#include <adwaita.h>

/* The session's progress and a button to cancel it. Appears only when work takes long enough to notice. */
#define FIB_TYPE_PROGRESS (fib_progress_get_type ())
G_DECLARE_FINAL_TYPE (FibProgress, fib_progress, FIB, PROGRESS, AdwBin)

void fib_progress_set_session (FibProgress *self, FibSession *session);
