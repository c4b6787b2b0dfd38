#pragma once

/* The kinds of page. All but the gallery start a chapter of their own. */

#include "report/pdf/sheet.h"
#include "report/report.h"

void fib_page_comparison (FibSheet *sheet, const FibReport *report);
void fib_page_summary (FibSheet *sheet, const FibReport *report, guint sample);
void fib_page_distributions (FibSheet *sheet, const FibReport *report);

/* `parent` is the entry of the outline that it goes under. */
void fib_page_image (FibSheet *sheet, const char *sample, const FibResult *result, const FibPlane *grey,
                     int parent);

/* Stops early when the report is cancelled. */
void fib_page_gallery (FibSheet *sheet, const FibReport *report, const FibResult *result,
                       const FibPlane *grey);

void fib_page_definitions (FibSheet *sheet, const FibReport *report);

/* What only an image's document knows of it. */
typedef struct {
    char *sha256, *scale; /* either may be NULL */
    int page, pages;
    GPtrArray *warnings;
} FibOrigin;

/* There is an origin for each result of each sample, in their order. */
void fib_page_provenance (FibSheet *sheet, const FibReport *report, const FibOrigin *origins);
