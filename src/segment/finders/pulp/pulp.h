#pragma once

#include "segment/finders/section.h"

/* Loose fibres in resin: trims their fibrils and parts those that touch. */
FibSegmentation *fib_segment_pulp (const FibSection *section);

/* Only fills in the gauge. */
void fib_pulp_gauge (const FibSection *section);
