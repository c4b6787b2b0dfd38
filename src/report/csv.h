#pragma once

#include "model/result.h"

/* The table of every object of `count` results, which are all calibrated or all not. The same bytes in
 * every locale. */
GBytes *fib_csv_fibres (FibResult *const *results, guint count);
