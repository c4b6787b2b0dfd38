#pragma once

#include "app/panel/scope.h"

#include <adwaita.h>

/* Counts by class, which are also the legend, and the headline measures of the included fibres. */
#define FIB_TYPE_SUMMARY_CARD (fib_summary_card_get_type ())
G_DECLARE_FINAL_TYPE (FibSummaryCard, fib_summary_card, FIB, SUMMARY_CARD, AdwBin)

void fib_summary_card_set_scope (FibSummaryCard *self, FibScope *scope);
