#pragma once

#include "segment/finders/section.h"

/* Finds the objects of a section by the recipe's preset. */
FibSegmentation *fib_segment (const FibSection *section);

/* Takes the section's gauge, by as much of the preset's work as that needs. */
void fib_segment_gauge (const FibSection *section);
