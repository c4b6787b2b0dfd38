#pragma once

#include "segment/section.h"

/* Finds the objects of a section by the recipe's preset. */
FibSegmentation *fib_segment (const FibSection *section);

/* What the preset would take from the section, had it no gauge. */
FibGauge fib_segment_gauge (const FibSection *section);
