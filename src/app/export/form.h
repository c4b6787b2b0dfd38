#pragma once

#include "app/export/order.h"
#include "app/project/workspace.h"

#include <adwaita.h>

typedef enum {
    FIB_EXPORT_IMAGE,
    FIB_EXPORT_SAMPLE,
    FIB_EXPORT_ALL,
} FibExportScope;

/* The choices of an export. Signal: "changed". */
#define FIB_TYPE_EXPORT_FORM (fib_export_form_get_type ())
G_DECLARE_FINAL_TYPE (FibExportForm, fib_export_form, FIB, EXPORT_FORM, AdwBin)

/* Says how the workspace's statistics count, and proposes a folder if there is none yet. */
void fib_export_form_prepare (FibExportForm *self, FibWorkspace *workspace);

/* Later windows start with these formats and this dialect. */
void fib_export_form_remember (FibExportForm *self);

void fib_export_form_set_folder (FibExportForm *self, GFile *folder);
FibExportScope fib_export_form_get_scope (FibExportForm *self);

/* With the formats, the dialect and the folder; NULL while no format or no folder is chosen. */
FibExportOrder *fib_export_form_read (FibExportForm *self);
