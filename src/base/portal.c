#include "base/portal.h"

gboolean
fib_portal_lends_alone (const char *path)
{
    return g_regex_match_simple ("^/run/(user/[0-9]+|flatpak)/doc/[^/]+/[^/]+$", path, G_REGEX_RAW, 0);
}

char *
fib_portal_real_folder (const char *path)
{
    return path && !fib_portal_lends_alone (path) ? g_path_get_dirname (path) : NULL;
}
