#pragma once

#include "base/error.h"
#include "io/image-file.h"

#include <string.h>

/* Fails the test unless reading fails with a message that starts with the path and holds `cause`. */
static inline void
assert_refused (const char *path, FibError code, const char *cause)
{
    g_autoptr (GError) error = NULL;
    g_autoptr (FibSource) source = fib_image_file_read (path, NULL, &error);

    g_assert_null (source);
    g_assert_error (error, FIB_ERROR, (int) code);
    if (!g_str_has_prefix (error->message, path) || !strstr (error->message, cause))
        g_error ("“%s” does not name %s and “%s”", error->message, path, cause);
}
