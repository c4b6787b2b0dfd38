#pragma once

/* Writes a report's files into a folder; the window and the command line both come here. */

#include "report/report.h"

typedef enum {
    FIB_FORMAT_CSV = 1 << 0,
    FIB_FORMAT_XLSX = 1 << 1,
    FIB_FORMAT_PDF = 1 << 2,
    FIB_FORMAT_PROFILES = 1 << 3,
    FIB_FORMAT_GEOJSON = 1 << 4,
    FIB_FORMAT_SVG = 1 << 5,
    FIB_FORMAT_LABELS = 1 << 6, /* needs the loaded documents to have checkpoints that cover their edits */
} FibFormats;

/* Reads a list such as "csv,pdf", or fails with FIB_ERROR_USAGE. */
gboolean fib_formats_parse (const char *text, FibFormats *formats, GError **error);

/* Whether any of them needs more of a fibre than its measures. */
gboolean fib_formats_need_outlines (FibFormats formats);

/* The paths of the files, other than those named after an image, that an export writes. */
GPtrArray *fib_export_paths (FibFormats formats, const char *folder);

gboolean fib_export_make_folder (const char *folder, GError **error);

/* Each file appears whole or not at all; summary.json is always among them. `stems` has the start of the
 * paths of each image's own files, for all samples in order; with NULL they are made from the images' names.
 * Thread-safe. */
gboolean fib_export (const FibReport *report, FibFormats formats, const char *folder, const GPtrArray *stems,
                     GError **error);

/* A stored name is a stranger's text; this cuts it down to what is safe as a file's name. */
char *fib_export_safe_name (const char *name);
