#pragma once

/* What the table and the card say of an object in words. All are translated, and NULL if there is nothing to
 * say. */

#include "model/fibre.h"

const char *fib_remark_left_out (const FibFibre *fibre);

/* What the user has done to it, besides leaving it out and writing a note. */
char *fib_remark_by_hand (const FibFibre *fibre);

/* All of it, with its doubts and its note. */
char *fib_remark_in_full (const FibFibre *fibre);
