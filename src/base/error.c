#include "base/error.h"

GQuark
fib_error_quark (void)
{
    return g_quark_from_static_string ("fib-error");
}
