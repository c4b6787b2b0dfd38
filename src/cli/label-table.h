#pragma once

#include "ops/label/volume.h"

/* The statistics file of `label`, which appears whole or not at all. Errors name the file and the cause. */
typedef struct FibLabelTable FibLabelTable;

typedef enum {
    FIB_LABEL_IMAGE,
    FIB_LABEL_BATCH,
    FIB_LABEL_VOLUME,
    FIB_LABEL_VOLUMES, /* one for each channel and time point of a hyperstack */
} FibLabelLayout;

FibLabelTable *fib_label_table_new (const char *path, FibLabelLayout layout, GError **error);
void fib_label_table_free (FibLabelTable *table);

/* `result` has shapes, and pages, channels and times count from 0. */
gboolean fib_label_table_add_page (FibLabelTable *table, int page, const FibLabelResult *result,
                                   GError **error);
gboolean fib_label_table_add_volume (FibLabelTable *table, const FibVolume *volume, int channel, int time,
                                     GError **error);
gboolean fib_label_table_commit (FibLabelTable *table, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibLabelTable, fib_label_table_free)
