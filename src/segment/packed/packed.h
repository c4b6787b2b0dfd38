#pragma once

#include "segment/section.h"

FibSegmentation *fib_segment_packed (const FibSection *section);
