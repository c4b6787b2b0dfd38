#include "storage/faults.h"

#include "support/harness.h"

#include <errno.h>
#include <locale.h>

static int calls_left;
static gboolean failed;

void
fib_test_fail_call (int nth)
{
    calls_left = nth;
    failed = FALSE;
}

gboolean
fib_test_call_failed (void)
{
    return failed;
}

static gboolean
is_due (void)
{
    if (calls_left == 0 || --calls_left > 0)
        return FALSE;
    failed = TRUE;
    errno = ENOSPC;
    return TRUE;
}

/* NOLINTBEGIN: the linker chooses these names. */
#define WRAP(type, name, parameters, arguments)                                                              \
    type __real_##name parameters;                                                                           \
    type __wrap_##name parameters;                                                                           \
    type __wrap_##name parameters                                                                            \
    {                                                                                                        \
        return is_due () ? -1 : __real_##name arguments;                                                     \
    }

WRAP (ssize_t, write, (int fd, const void *bytes, size_t size), (fd, bytes, size))
WRAP (int, fsync, (int fd), (fd))
WRAP (int, rename, (const char *from, const char *to), (from, to))
/* NOLINTEND */

/* A machine need have no such locale, so one is compiled. localedef warns of the missing categories. */
static void
make_comma_locale (void)
{
    g_autofree char *source = fib_test_path ("comma.txt"), *map = fib_test_path ("map.txt");
    g_autofree char *locale = fib_test_path ("comma"), *folder = g_path_get_dirname (locale);
    const char *command[] = { "localedef", "-c", "-f", map, "-i", source, locale, NULL };

    g_assert_true (g_file_set_contents (
        source, "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n",
        -1, NULL));
    g_assert_true (g_file_set_contents (
        map, "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n",
        -1, NULL));
    g_assert_true (
        g_spawn_sync (NULL, (char **) command, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_STDOUT_TO_DEV_NULL, NULL,
                      NULL, NULL, NULL, NULL, NULL));
    g_setenv ("LOCPATH", folder, TRUE);
}

void
fib_test_use_comma (gboolean comma)
{
    if (comma)
        make_comma_locale ();
    g_assert_nonnull (setlocale (LC_NUMERIC, comma ? "comma" : "C"));
    g_unsetenv ("LOCPATH");

    g_autofree char *half = g_strdup_printf ("%.1f", 0.5);
    g_assert_cmpstr (half, ==, comma ? "0,5" : "0.5");
}
