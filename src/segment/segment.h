#pragma once

#include "segment/section.h"

/* Finds the objects of a section by the recipe's preset. */
FibSegmentation *fib_segment (const FibSection *section);
