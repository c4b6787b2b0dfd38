#pragma once

#include <glib.h>

/* Reads a positive length such as "0,25" or "500 nm", in micrometres. A number alone is in `usual_unit`,
 * which is one of pm, nm, µm and mm. */
gboolean fib_length_parse (const char *text, const char *usual_unit, double *length_um);
