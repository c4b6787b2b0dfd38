#pragma once

#include <glib.h>

typedef enum {
    FIB_SAMPLE_NAME,
    FIB_SAMPLE_OPERATOR,
    FIB_SAMPLE_DATE,
    FIB_SAMPLE_SPECIMEN,
    FIB_SAMPLE_NOTES,
    FIB_SAMPLE_FIELD_COUNT,
} FibSampleField;

/* What the user has written about a sample: plain text, never NULL. */
typedef struct {
    char *text[FIB_SAMPLE_FIELD_COUNT];
} FibSampleInfo;

/* A sample as reports take it. Both are borrowed. */
typedef struct {
    const FibSampleInfo *info;
    GPtrArray *results; /* of FibResult */
} FibSampleResults;

/* The other fields are empty. */
FibSampleInfo fib_sample_info_new (const char *name);
FibSampleInfo fib_sample_info_copy (const FibSampleInfo *info);
void fib_sample_info_set (FibSampleInfo *info, FibSampleField field, const char *text);
void fib_sample_info_clear (FibSampleInfo *info);

/* The word in files, such as "operator". */
const char *fib_sample_field_key (FibSampleField field);

/* Translated. */
const char *fib_sample_field_label (FibSampleField field);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibSampleInfo, fib_sample_info_clear)
