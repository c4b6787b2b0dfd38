#include "segment/packed/packed.h"

#include "segment/pulp/pulp.h"

FibSegmentation *
fib_segment_packed (const FibSection *section)
{
    return fib_segment_pulp (section);
}
