#pragma once

#include "segment/finders/section.h"

/* For walls that touch all round: finds the lumens, and gives each a closed wall of its own. */
FibSegmentation *fib_segment_packed (const FibSection *section);
