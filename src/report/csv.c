#include "report/csv.h"

#include "base/number.h"
#include "measure/measures.h"

#include <string.h>

/* A spreadsheet runs a cell that starts like a formula, quoted or not; an apostrophe keeps it text. */
static void
append_text (GString *table, const char *text)
{
    gboolean quoted = strpbrk (text, ",;\"\r\n\t") != NULL;

    if (quoted)
        g_string_append_c (table, '"');
    if (*text && strchr ("=+-@\t\r", *text))
        g_string_append_c (table, '\'');
    for (const char *c = text; *c; c++) {
        if (*c == '"')
            g_string_append_c (table, '"');
        g_string_append_c (table, *c);
    }
    if (quoted)
        g_string_append_c (table, '"');
}

static void
append_header (GString *table, gboolean calibrated)
{
    g_string_append (table, "image,id,class,included,review,at_edge");
    for (guint m = 0; m < fib_measure_count (); m++) {
        g_autofree char *column = fib_measure_column (fib_measure_at (m), calibrated);
        g_string_append_printf (table, ",%s", column);
    }
    g_string_append (table, ",review_rank,alternative\n");
}

static void
append_row (GString *table, const FibFibre *fibre, const FibResult *result, GPtrArray *doubtful)
{
    g_autofree char *review = fib_doubts_describe (fibre->doubts, FALSE);
    char number[FIB_NUMBER_SIZE];

    append_text (table, result->image);
    g_string_append_printf (table, ",%u,%s,%d,", fibre->id, fib_class_key (fibre->kind), !!fibre->included);
    append_text (table, review);
    g_string_append_printf (table, ",%d", !!fibre->at_edge);
    for (guint m = 0; m < fib_measure_count (); m++) {
        g_string_append_c (table, ',');
        g_string_append (table,
                         fib_number_format (number, fib_measure_value (fib_measure_at (m), fibre, result)));
    }

    guint place = 0;
    if (fibre->doubts && g_ptr_array_find (doubtful, fibre, &place))
        g_string_append_printf (table, ",%u,%s\n", place + 1, fib_alternative_key (&fibre->alternative));
    else
        g_string_append (table, ",,\n");
}

GBytes *
fib_csv_fibres (FibResult *const *results, guint count)
{
    GString *table = g_string_new (NULL);

    append_header (table, count == 0 || results[0]->pixel_size_um > 0);
    for (guint r = 0; r < count; r++) {
        g_autoptr (GPtrArray) doubtful = fib_result_doubtful (results[r]);
        for (guint i = 0; i < results[r]->fibres->len; i++)
            append_row (table, results[r]->fibres->pdata[i], results[r], doubtful);
    }
    return g_string_free_to_bytes (table);
}
