#pragma once

#include <gio/gio.h>

typedef void (*FibTaskFunc) (guint index, gpointer data);

/* Calls `task` once for each index below `count`, on all processors and in no set order, and returns when
 * all calls have. Once `cancellable` (which may be NULL) is cancelled, no further call starts. */
void fib_parallel_for (guint count, FibTaskFunc task, gpointer data, GCancellable *cancellable);
