#pragma once

#include "segment/section.h"

FibSegmentation *fib_segment_solid (const FibSection *section);
