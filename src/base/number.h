#pragma once

#include <glib.h>

/* Room for any double without an exponent. */
#define FIB_NUMBER_SIZE 352

/* For files, whatever the locale: six significant digits or more, a decimal point and no exponent.
 * What is not finite becomes the empty string. Returns `buffer`. */
const char *fib_number_format (char buffer[FIB_NUMBER_SIZE], double value);

/* For people: at least `digits` significant digits, with the locale's decimal mark. What is not finite
 * becomes a dash. Returns `buffer`. */
const char *fib_number_display (char buffer[FIB_NUMBER_SIZE], double value, int digits);

/* Reads a whole string as a finite decimal number, with a point or a comma as its decimal mark and any
 * space around it. */
gboolean fib_number_parse (const char *text, double *value);
