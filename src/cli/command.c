#include "cli/command.h"

#include "base/error.h"
#include "config.h"

#include <glib/gi18n.h>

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
fib_command_parse_whole (const char *option, const char *text, int least, int most, int *value,
                         GError **error)
{
    gint64 number = *value;

    if (text && !g_ascii_string_to_signed (text, 10, least, most, &number, NULL))
        return fib_command_misused (error, _ ("%s takes a whole number from %d to %d, not “%s”"), option,
                                    least, most, text);
    *value = (int) number;
    return TRUE;
}

void
fib_command_print_warnings (const FibSource *source)
{
    for (guint i = 0; i < source->warnings->len; i++)
        g_printerr (_ ("%s: Warning: %s\n"), source->name, (const char *) source->warnings->pdata[i]);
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
