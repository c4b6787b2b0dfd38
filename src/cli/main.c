#include "base/error.h"
#include "base/language.h"
#include "cli/command.h"
#include "config.h"

#include <glib/gi18n.h>

#define PROGRAM "fibresect-cli"

enum {
    EXIT_DONE,
    EXIT_FAILED,
    EXIT_MISUSED,
};

static const struct {
    const char *name;
    FibCommandFunc run;
    const char *summary; /* NULL for an alias */
} commands[] = {
    { "analyse", fib_command_analyse, N_ ("Find and measure the fibres in sections") },
    { "analyze", fib_command_analyse, NULL },
    { "teach", fib_command_teach, N_ ("Teach a model to find fibres like those of some examples") },
    { "report", fib_command_report, N_ ("Pool and compare saved projects") },
    { "apply", fib_command_apply, N_ ("Run filters and other pixel operations on an image") },
    { "info", fib_command_info, N_ ("Tell an image’s size, pixel size and information bar") },
    { "label", fib_command_label, N_ ("Number the connected regions of an image or a volume") },
    { "tree", fib_command_tree, N_ ("Write the quantised contour tree of an image") },
    { NULL },
};

static char *
describe_usage (void)
{
    GString *text = g_string_new (_ ("Usage: fibresect-cli COMMAND [OPTION…]"));

    g_string_append (text, "\n\n");
    for (gsize i = 0; commands[i].name; i++)
        if (commands[i].summary)
            g_string_append_printf (text, "  %-10s%s\n", commands[i].name, _ (commands[i].summary));
    g_string_append_printf (text, "\n%s\n", _ ("“fibresect-cli COMMAND --help” describes a command."));
    return g_string_free (text, FALSE);
}

static int
run_command (FibCommandFunc run, int argc, char **argv)
{
    g_autoptr (GError) error = NULL;
    g_autofree char *name = g_strconcat (PROGRAM " ", argv[0], NULL);

    g_set_prgname (name);
    if (run (argc, argv, &error))
        return EXIT_DONE;

    g_printerr (PROGRAM ": %s\n", error->message);
    gboolean misused = error->domain == G_OPTION_ERROR || g_error_matches (error, FIB_ERROR, FIB_ERROR_USAGE);
    return misused ? EXIT_MISUSED : EXIT_FAILED;
}

int
main (int argc, char **argv)
{
    fib_language_init ();

    const char *word = argc > 1 ? argv[1] : "";
    for (gsize i = 0; commands[i].name; i++)
        if (g_str_equal (word, commands[i].name))
            return run_command (commands[i].run, argc - 1, argv + 1);

    if (g_str_equal (word, "--version")) {
        g_print (PROGRAM " " FIB_VERSION "\n");
        return EXIT_DONE;
    }

    g_autofree char *usage = describe_usage ();
    if (g_str_equal (word, "--help") || g_str_equal (word, "-h")) {
        g_print ("%s", usage);
        return EXIT_DONE;
    }
    if (*word)
        g_printerr (_ ("fibresect-cli: “%s” is not a command\n"), word);
    g_printerr ("%s", usage);
    return EXIT_MISUSED;
}
