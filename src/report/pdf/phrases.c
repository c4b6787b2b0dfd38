#include "report/pdf/phrases.h"

#include <glib/gi18n.h>

#define FIRST_CAUTION_HEIGHT 24

const char *
fib_phrase_sample (const FibReport *report, guint sample)
{
    const char *name = report->samples[sample].info->text[FIB_SAMPLE_NAME];
    return *name ? name : _ ("Unnamed sample");
}

char *
fib_phrase_measure (const FibReport *report, const FibMeasure *measure)
{
    return fib_chart_title (_ (measure->label),
                            fib_measure_unit_symbol (measure, fib_report_is_calibrated (report)));
}

const FibMeasure *
fib_phrase_leading_measure (const FibReport *report)
{
    guint solid = 0, included = 0;

    for (guint s = 0; s < report->count; s++) {
        FibCounts counts = fib_report_count (report, s);
        solid += counts.included_by_class[FIB_CLASS_SOLID];
        included += counts.included;
    }
    return fib_measure_find (solid > 0 && solid == included ? "equivalent_diameter" : "wall_thickness_mean");
}

gboolean
fib_phrase_is_main (const FibReport *report, const FibMeasure *measure)
{
    return measure->headline || measure == fib_phrase_leading_measure (report);
}

void
fib_phrase_query (FibSheet *sheet, const FibReport *report)
{
    const FibQuery *query = &report->query;
    g_autoptr (GString) filters = g_string_new (NULL);

    if (query->one_class)
        g_string_append_printf (filters, _ ("Class: %s"), fib_class_label (query->kind));
    for (guint i = 0; i < query->filter_count; i++) {
        g_autofree char *filter = fib_filter_describe (&query->filters[i], fib_report_is_calibrated (report));
        g_string_append_printf (filters, "%s%s", filters->len ? "; " : "", filter);
    }
    fib_sheet_field (sheet, _ ("Filters"),
                     filters->len ? filters->str : _ ("None: every included fibre is counted"));
    fib_sheet_field (sheet, _ ("Weighting"), fib_weighting_label (query->weighting));
}

void
fib_phrase_cautions (FibSheet *sheet, const FibReport *report)
{
    g_autoptr (GPtrArray) cautions = fib_report_cautions (report, TRUE);

    if (cautions->len > 0)
        fib_sheet_heading (sheet, _ ("Cautions"), FIRST_CAUTION_HEIGHT);
    for (guint i = 0; i < cautions->len; i++)
        fib_sheet_paragraph (sheet, FIB_TYPE_BODY, cautions->pdata[i]);
}
