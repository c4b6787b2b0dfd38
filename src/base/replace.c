#include "base/replace.h"

#include "base/error.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

gboolean
fib_replace_would_destroy (const char *path)
{
    GStatBuf status;
    return g_stat (path, &status) == 0 && S_ISREG (status.st_mode) && status.st_size > 0;
}

gboolean
fib_replace_check (const char *path, FibIsOwnFunc is_own, gconstpointer data, GError **error)
{
    if (!fib_replace_would_destroy (path))
        return TRUE;

    int fd = g_open (path, O_RDONLY | O_CLOEXEC, 0);
    gboolean own = fd >= 0 && is_own (fd, data);
    if (fd >= 0)
        (void) close (fd);
    if (own)
        return TRUE;

    g_autofree char *shown = g_filename_display_name (path);
    g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                 _ ("%s: This file is not known to be an earlier output, so it is not replaced; move it, or "
                    "write somewhere else"),
                 shown);
    return FALSE;
}

gboolean
fib_replace_starts_with (int fd, gconstpointer start)
{
    gsize length = strlen (start);
    g_autofree char *found = g_malloc (length);

    return pread (fd, found, length, 0) == (gssize) length && memcmp (found, start, length) == 0;
}
