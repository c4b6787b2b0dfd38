#include "model/sample-info.h"

#include <glib/gi18n.h>

/* clang-format off */
static const struct {
    const char *key, *label;
} fields[FIB_SAMPLE_FIELD_COUNT] = {
    [FIB_SAMPLE_NAME] = { "name", N_("Name") },
    [FIB_SAMPLE_OPERATOR] = { "operator", N_("Operator") },
    [FIB_SAMPLE_DATE] = { "date", N_("Date") },
    [FIB_SAMPLE_SPECIMEN] = { "specimen", N_("Specimen") },
    [FIB_SAMPLE_NOTES] = { "notes", N_("Notes") },
};
/* clang-format on */

FibSampleInfo
fib_sample_info_new (const char *name)
{
    FibSampleInfo info = { 0 };
    for (FibSampleField field = 0; field < FIB_SAMPLE_FIELD_COUNT; field++)
        fib_sample_info_set (&info, field, field == FIB_SAMPLE_NAME ? name : "");
    return info;
}

FibSampleInfo
fib_sample_info_copy (const FibSampleInfo *info)
{
    FibSampleInfo copy = { 0 };
    for (FibSampleField field = 0; field < FIB_SAMPLE_FIELD_COUNT; field++)
        fib_sample_info_set (&copy, field, info->text[field]);
    return copy;
}

void
fib_sample_info_set (FibSampleInfo *info, FibSampleField field, const char *text)
{
    char *old = info->text[field];
    info->text[field] = g_utf8_make_valid (text, -1);
    g_free (old);
}

void
fib_sample_info_clear (FibSampleInfo *info)
{
    for (FibSampleField field = 0; field < FIB_SAMPLE_FIELD_COUNT; field++)
        g_clear_pointer (&info->text[field], g_free);
}

const char *
fib_sample_field_key (FibSampleField field)
{
    return fields[field].key;
}

const char *
fib_sample_field_label (FibSampleField field)
{
    return _ (fields[field].label);
}
