#include "base/language.h"

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

void
fib_language_init (void)
{
    (void) setlocale (LC_ALL, "");
    /* In the bare C locale of servers and batch jobs, GLib would print "µm" and file names with question
     * marks. */
    if (g_str_equal (setlocale (LC_CTYPE, NULL), "C"))
        (void) setlocale (LC_CTYPE, "C.UTF-8");
    bindtextdomain (GETTEXT_PACKAGE, FIB_LOCALEDIR);
    bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
    textdomain (GETTEXT_PACKAGE);
}
