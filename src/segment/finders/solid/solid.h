#pragma once

#include "segment/finders/section.h"

/* Fibres without a lumen, such as glass, carbon and wool: discs and ellipses that may touch. */
FibSegmentation *fib_segment_solid (const FibSection *section);
