#pragma once

#include "app/panel/scope.h"

#include <adwaita.h>

/* The distribution of a measure over the included fibres. Choosing bars selects their fibres. */
#define FIB_TYPE_HISTOGRAM_CARD (fib_histogram_card_get_type ())
G_DECLARE_FINAL_TYPE (FibHistogramCard, fib_histogram_card, FIB, HISTOGRAM_CARD, AdwBin)

void fib_histogram_card_set_scope (FibHistogramCard *self, FibScope *scope);
