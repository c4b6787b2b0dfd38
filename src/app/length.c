#include "app/length.h"

#include "base/number.h"

#include <string.h>

/* In micrometres; 0 for what is no unit. Keyboards give the micro sign, the Greek letter, or neither. */
static double
size_of_unit (const char *symbol)
{
    static const struct {
        const char *symbol;
        double um;
    } units[] = { { "pm", 1e-6 },   { "nm", 1e-3 }, { "\u00b5m", 1 },
                  { "\u03bcm", 1 }, { "um", 1 },    { "mm", 1e3 } };

    for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
        if (g_ascii_strcasecmp (symbol, units[i].symbol) == 0)
            return units[i].um;
    return 0;
}

gboolean
fib_length_parse (const char *text, const char *usual_unit, double *length_um)
{
    gsize end = strlen (text);
    double value = 0;

    while (end > 0 && !g_ascii_isdigit (text[end - 1]))
        end--;

    g_autofree char *number = g_strndup (text, end);
    g_autofree char *unit = g_strstrip (g_strdup (text + end));
    if (!fib_number_parse (number, &value))
        return FALSE;
    *length_um = value * size_of_unit (*unit ? unit : usual_unit);
    return *length_um > 0;
}
