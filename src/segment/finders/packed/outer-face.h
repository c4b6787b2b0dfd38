#pragma once

#include "segment/finders/packed/cell.h"

#include <gio/gio.h>

/* Sets `outer`, `wall_px` and `outlined` of each FibCell: the even ring around its lumen along which the grey
 * falls most. The scene's labels are the lumens, which a wall stays clear of; that of cells[i] is i + 1. */
void fib_outer_faces_trace (const FibScene *scene, GPtrArray *cells, GCancellable *cancellable);
