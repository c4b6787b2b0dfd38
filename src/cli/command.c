#include "cli/command.h"

#include "base/error.h"
#include "config.h"

GStrv
fib_command_parse (int argc, char **argv, const GOptionEntry *options, FibCommandHelp help, GError **error)
{
    g_autoptr (GOptionContext) context = g_option_context_new (help.operands);
    GStrv operands = NULL;
    const GOptionEntry rest[] = {
        { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL },
        G_OPTION_ENTRY_NULL,
    };

    g_option_context_set_summary (context, help.summary);
    g_option_context_set_description (context, help.details);
    g_option_context_add_main_entries (context, options, GETTEXT_PACKAGE);
    g_option_context_add_main_entries (context, rest, NULL);
    if (!g_option_context_parse (context, &argc, &argv, error))
        return NULL;
    return operands ? operands : g_new0 (char *, 1);
}

gboolean
fib_command_misused (GError **error, const char *format, ...)
{
    va_list arguments;
    va_start (arguments, format);
    g_propagate_error (error, g_error_new_valist (FIB_ERROR, FIB_ERROR_USAGE, format, arguments));
    va_end (arguments);
    return FALSE;
}
