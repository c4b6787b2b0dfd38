#pragma once

#include "segment/finders/section.h"

/* Finds the objects of a section by the thesis's pipeline or by the network; the gauge then says which. */
FibSegmentation *fib_segment (const FibSection *section);

/* Takes the section's gauge, by as much of the finders' work as that needs. */
void fib_segment_gauge (const FibSection *section);
