#pragma once

#include <glib.h>

/* A FibIsOwnFunc for the files in a folder of results, by their content alone. `name` is the file's, and
 * tells which kind of output it would be. What another program has saved anew is not ours; but a cell that
 * was changed in a text editor goes unseen. */
gboolean fib_output_is_own (int fd, gconstpointer name);
