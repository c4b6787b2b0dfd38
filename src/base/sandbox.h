/* Flatpak's sandbox has two kinds of folder in which writing succeeds, but the user never gets the file. */

#pragma once

#include <glib.h>

/* Whether the document portal lends the file at this absolute path alone, in a made-up folder. No other name
 * may then be derived from it. What lies in a lent folder is not alone. */
gboolean fib_sandbox_lends_alone (const char *path);

/* The folder of a file, for writing beside it. NULL if `path` is NULL or is lent alone. */
char *fib_sandbox_real_folder (const char *path);

/* Whether an existing folder is only part of the sandbox's root, which is in memory and ends with the
 * program. */
gboolean fib_sandbox_would_lose (const char *folder);
