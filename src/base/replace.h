#pragma once

/* A command asks here before it starts work on a file that the user has named, since a slip of the hand can
 * make that name a micrograph's. */

#include <glib.h>

/* Whether Fibresect wrote this file, as the same kind of output. The descriptor is at the file's start. */
typedef gboolean (*FibIsOwnFunc) (int fd, gconstpointer data);

/* Whether writing to `path` would destroy something: a file is there and is not empty. Devices and pipes
 * hold nothing. */
gboolean fib_replace_would_destroy (const char *path);

/* Fails, naming the file, unless there is nothing to destroy or `is_own` knows it. */
gboolean fib_replace_check (const char *path, FibIsOwnFunc is_own, gconstpointer data, GError **error);

/* A FibIsOwnFunc for the files that always start with the string `start`. */
gboolean fib_replace_starts_with (int fd, gconstpointer start);
