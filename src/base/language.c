#include "base/language.h"

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

/* Meson leaves the programs in src/app and src/cli of its build folder, and the compiled translations in po.
 */
static char *
find_translations (void)
{
    g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname (program ? program : "");

    if (g_str_has_suffix (folder, "/src/app") || g_str_has_suffix (folder, "/src/cli"))
        return g_canonicalize_filename ("../../po", folder);
    return g_strdup (FIB_LOCALEDIR);
}

void
fib_language_init (void)
{
    g_autofree char *translations = find_translations ();

    (void) setlocale (LC_ALL, "");
    /* In the bare C locale of servers and batch jobs, GLib would print "µm" and file names with question
     * marks. */
    if (g_str_equal (setlocale (LC_CTYPE, NULL), "C"))
        (void) setlocale (LC_CTYPE, "C.UTF-8");
    bindtextdomain (GETTEXT_PACKAGE, translations);
    bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
    textdomain (GETTEXT_PACKAGE);
}
