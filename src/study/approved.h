#pragma once

#include "model/checkpoint.h"
#include "model/example.h"

/* What the user has approved in an image, whose checkpoint covers all its edits. Fibres that were accepted,
 * corrected or drawn are examples; what was deleted, erased or called no fibre is background; the rest is
 * unlabelled. NULL if there is nothing of either. */
FibExample *fib_approved_example (const FibDocument *document);
