#pragma once

#include "model/result.h"

/* The image of lumen ids, by bands of rows: a pixel inside a lumen holds its fibre's id, unless it is part of
 * some wall. Where one fibre lies in another's lumen, the inner lumen is its own. */
typedef struct FibLumenIds FibLumenIds;

/* Borrows the result, and the U32 plane of wall ids that covers its region. */
FibLumenIds *fib_lumen_ids_new (const FibResult *result, const FibPlane *wall_ids);
void fib_lumen_ids_free (FibLumenIds *ids);

/* Paints into a U32 plane of zeros that stands for the whole image's rows from `top` down. Thread-safe. */
void fib_lumen_ids_paint (const FibLumenIds *ids, FibPlane *rows, int top);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibLumenIds, fib_lumen_ids_free)
