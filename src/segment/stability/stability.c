#include "segment/stability/stability.h"

FibImage *
fib_settle_mask (const FibSection *section, GArray *notes)
{
    return fib_image_ref (section->mask);
}
