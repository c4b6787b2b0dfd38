#pragma once

#include "app/session.h"

/* Writes the table of the session's document as it is now, in the preferred dialect, whatever is shown and
 * whatever changes meanwhile: atomically, and off the main thread. The callback's source object is `owner`.
 */
void fib_export_table (FibSession *session, GFile *file, gpointer owner, GAsyncReadyCallback done);

/* The file that was written. */
GFile *fib_export_finish (GAsyncResult *answer, GError **error);
