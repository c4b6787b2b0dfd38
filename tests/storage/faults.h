#pragma once

#include <glib.h>

/* Makes the nth write, sync or rename from now on fail as on a full disk; 0 for none. */
void fib_test_fail_call (int nth);

/* Whether that call has come. */
gboolean fib_test_call_failed (void);

/* Numbers get a decimal comma, or their point back. */
void fib_test_use_comma (gboolean comma);
