#include "segment/solid/solid.h"

#include "segment/pulp/pulp.h"

FibSegmentation *
fib_segment_solid (const FibSection *section)
{
    return fib_segment_pulp (section);
}
