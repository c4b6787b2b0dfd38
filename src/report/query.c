#include "report/query.h"

#include "base/error.h"
#include "base/number.h"

#include <glib/gi18n.h>
#include <string.h>

static const struct {
    const char *key, *label;
} weightings[FIB_WEIGHT_COUNT] = {
    /* clang-format off */
    [FIB_WEIGHT_PLAIN] = { "plain", N_("Plain") },
    [FIB_WEIGHT_BY_WALL_AREA] = { "wall_area", N_("By wall area") },
    [FIB_WEIGHT_EDGE_CORRECTED] = { "edge_corrected", N_("Edge-corrected") },
    /* clang-format on */
};

const char *
fib_weighting_key (FibWeighting weighting)
{
    return weightings[weighting].key;
}

const char *
fib_weighting_label (FibWeighting weighting)
{
    return _ (weightings[weighting].label);
}

gboolean
fib_query_counts (const FibQuery *query, const FibFibre *fibre, const FibResult *result)
{
    if (!fibre->included || (query->one_class && fibre->kind != query->kind))
        return FALSE;
    for (guint i = 0; i < query->filter_count; i++) {
        double value = fib_measure_value (query->filters[i].measure, fibre, result);
        if (!(value >= query->filters[i].least && value <= query->filters[i].most))
            return FALSE;
    }
    return TRUE;
}

gboolean
fib_query_parse_filter (FibQuery *query, const char *text, GError **error)
{
    gsize length = strcspn (text, "<>");
    g_autofree char *name = g_strndup (text, length);
    FibFilter filter = { fib_measure_find (g_strstrip (name)), -INFINITY, INFINITY };

    if (!text[length] || text[length + 1] != '=' ||
        !fib_number_parse (text + length + 2, text[length] == '>' ? &filter.least : &filter.most))
        g_set_error (error, FIB_ERROR, FIB_ERROR_USAGE,
                     _ ("“%s” is neither MEASURE>=VALUE nor MEASURE<=VALUE"), text);
    else if (!filter.measure)
        g_set_error (error, FIB_ERROR, FIB_ERROR_USAGE,
                     _ ("There is no measure called “%s”; name it without its unit, as in wall_area"), name);
    else if (query->filter_count == FIB_MOST_FILTERS)
        g_set_error (error, FIB_ERROR, FIB_ERROR_USAGE, _ ("There can be at most %d filters"),
                     FIB_MOST_FILTERS);
    else {
        query->filters[query->filter_count++] = filter;
        return TRUE;
    }
    return FALSE;
}

char *
fib_filter_describe (const FibFilter *filter, gboolean calibrated)
{
    const char *label = _ (filter->measure->label),
               *unit = fib_measure_unit_symbol (filter->measure, calibrated);

    if (isinf (filter->most))
        return g_strchomp (g_strdup_printf (_ ("%s at least %.10g %s"), label, filter->least, unit));
    if (isinf (filter->least))
        return g_strchomp (g_strdup_printf (_ ("%s at most %.10g %s"), label, filter->most, unit));
    return g_strchomp (
        g_strdup_printf (_ ("%s from %.10g to %.10g %s"), label, filter->least, filter->most, unit));
}

char *
fib_filter_format (const FibFilter *filter, gboolean calibrated)
{
    g_autofree char *column = fib_measure_column (filter->measure, calibrated);
    char least[G_ASCII_DTOSTR_BUF_SIZE], most[G_ASCII_DTOSTR_BUF_SIZE];
    GString *text = g_string_new (NULL);

    if (isfinite (filter->least))
        g_string_append_printf (text,
                                "%s <= ", g_ascii_formatd (least, sizeof least, "%.10g", filter->least));
    g_string_append (text, column);
    if (isfinite (filter->most))
        g_string_append_printf (text, " <= %s", g_ascii_formatd (most, sizeof most, "%.10g", filter->most));
    return g_string_free (text, FALSE);
}
