#include "base/number.h"

#include <math.h>
#include <string.h>

#define FILE_DIGITS 6
#define MOST_DECIMALS 30

static int
decimals_for (double value, int digits)
{
    int decimals = value == 0 ? 0 : digits - 1 - (int) floor (log10 (fabs (value)));
    return CLAMP (decimals, 0, MOST_DECIMALS);
}

const char *
fib_number_format (char buffer[FIB_NUMBER_SIZE], double value)
{
    buffer[0] = '\0';
    if (isfinite (value)) {
        char format[16];
        g_snprintf (format, sizeof format, "%%.%df", decimals_for (value, FILE_DIGITS));
        /* Adding zero turns -0 into 0. */
        g_ascii_formatd (buffer, FIB_NUMBER_SIZE, format, value + 0.0);
    }
    return buffer;
}

const char *
fib_number_display (char buffer[FIB_NUMBER_SIZE], double value, int digits)
{
    if (isfinite (value))
        g_snprintf (buffer, FIB_NUMBER_SIZE, "%.*f", decimals_for (value, digits), value + 0.0);
    else
        g_strlcpy (buffer, "–", FIB_NUMBER_SIZE);
    return buffer;
}

gboolean
fib_number_parse (const char *text, double *value)
{
    g_autofree char *plain = g_strdup (text);
    g_strdelimit (g_strstrip (plain), ",", '.');
    if (!*plain || plain[strspn (plain, "0123456789+-.eE")])
        return FALSE;

    char *end = NULL;
    double number = g_ascii_strtod (plain, &end);
    if (*end || !isfinite (number))
        return FALSE;
    *value = number;
    return TRUE;
}
