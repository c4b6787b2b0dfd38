#pragma once

#include "model/result.h"

/* Given the plane of wall ids, the same for lumens: a pixel inside a lumen holds its fibre's id, unless it is
 * part of some wall. Where one fibre lies in another's lumen, the inner lumen is its own. */
FibPlane *fib_lumen_ids (const FibResult *result, const FibPlane *wall_ids);
