/* A file that a sandboxed program may not reach is lent to it by the document portal, alone in a made-up
 * folder. Writing another name into that folder succeeds, but the user never gets the file. */

#pragma once

#include <glib.h>

/* Whether no other name may be derived from this absolute path. What lies in a lent folder is not alone. */
gboolean fib_portal_lends_alone (const char *path);

/* The folder of a file, for writing beside it. NULL if `path` is NULL or is lent alone. */
char *fib_portal_real_folder (const char *path);
