#pragma once

#include "io/project/contents.h"

#define FIB_PROJECT_ENDING ".fibresect"

/* By its ending or, failing that, by starting as a ZIP does. */
gboolean fib_project_file_is (const char *path);

/* Checks all but the packed pixels, which it does not unpack. The file is not needed afterwards. Errors name
 * the file and the cause. Thread-safe. */
FibProject *fib_project_file_read (const char *path, GCancellable *cancellable, GError **error);

/* Atomic and durable: on any failure, a file that was there is still whole. */
gboolean fib_project_file_write (const char *path, const FibProject *project, GCancellable *cancellable,
                                 GError **error);

/* Reads from an ordinary file that the caller has open. Errors give the cause alone. */
FibProject *fib_project_file_read_fd (int fd, GCancellable *cancellable, GError **error);
