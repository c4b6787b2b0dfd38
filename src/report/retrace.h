#pragma once

#include "model/path.h"

/* The boundary of the area within `outline` and outside `lumen`, which may be NULL. Either may cross or touch
 * itself and the other. Of the rings that are returned none does, by a hundredth of a pixel. Those around the
 * area run anticlockwise on screen, and those around its holes clockwise. Specks are left out. */
GPtrArray *fib_retrace (const FibPath *outline, const FibPath *lumen);
