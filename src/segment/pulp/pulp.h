#pragma once

#include "segment/section.h"

FibSegmentation *fib_segment_pulp (const FibSection *section);
