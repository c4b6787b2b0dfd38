#pragma once

#include "app/session.h"

#include <adwaita.h>

/* Banners on what must not be overlooked: a missing scale, a mask in use, and the file's warnings. */
#define FIB_TYPE_NOTICES (fib_notices_get_type ())
G_DECLARE_FINAL_TYPE (FibNotices, fib_notices, FIB, NOTICES, AdwBin)

void fib_notices_set_session (FibNotices *self, FibSession *session);
