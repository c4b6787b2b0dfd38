#pragma once

/* An object as polygons that are valid by the rules of the OGC's simple features: no ring touches itself or
 * another, and each hole lies within its shell. */

#include "model/path.h"

/* The area within `outline` and outside `lumen`, which may be NULL. There is at least one polygon. Each is a
 * GPtrArray of FibPath: its shell, clockwise on screen, and then its holes, anticlockwise. Points are
 * rounded to a thousandth of a pixel. Rings that are valid are kept; otherwise the area is traced anew, to
 * within a quarter of a pixel. */
GPtrArray *fib_polygons_new (const FibPath *outline, const FibPath *lumen);
