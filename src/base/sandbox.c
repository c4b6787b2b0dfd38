#include "base/sandbox.h"

#include <glib/gstdio.h>

gboolean
fib_sandbox_lends_alone (const char *path)
{
    return g_regex_match_simple ("^/run/(user/[0-9]+|flatpak)/doc/[^/]+/[^/]+$", path, G_REGEX_RAW, 0);
}

char *
fib_sandbox_real_folder (const char *path)
{
    return path && !fib_sandbox_lends_alone (path) ? g_path_get_dirname (path) : NULL;
}

gboolean
fib_sandbox_would_lose (const char *folder)
{
    GStatBuf root, status;

    return g_file_test ("/.flatpak-info", G_FILE_TEST_EXISTS) && g_stat ("/", &root) == 0 &&
           g_stat (folder, &status) == 0 && status.st_dev == root.st_dev;
}
