#include "support/norwegian.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

static void
compile (const char *folder)
{
    g_autofree char *locale = g_build_filename (folder, FIB_TEST_NORWEGIAN, NULL);
    const char *command[] = { "localedef", "--inputfile=nb_NO", "--charmap=UTF-8", locale, NULL };
    g_autoptr (GError) error = NULL;
    int status = 0;

    if (g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status,
                      &error))
        g_spawn_check_wait_status (status, &error);
    g_assert_no_error (error);
}

void
fib_test_provide_norwegian (void)
{
    g_autofree char *folder = g_test_build_filename (G_TEST_BUILT, "locales", NULL);
    g_autofree char *done = g_build_filename (folder, "done", NULL);

    /* Tests run side by side, and the first to lock the folder fills it. */
    g_assert_cmpint (g_mkdir_with_parents (folder, 0755), ==, 0);
    int lock = g_open (folder, O_RDONLY | O_CLOEXEC, 0);
    g_assert_cmpint (lock, >=, 0);
    g_assert_cmpint (flock (lock, LOCK_EX), ==, 0);
    if (!g_file_test (done, G_FILE_TEST_EXISTS)) {
        compile (folder);
        g_assert_true (g_file_set_contents (done, "", 0, NULL));
    }
    g_close (lock, NULL);
    g_setenv ("LOCPATH", folder, TRUE);
    g_unsetenv ("LANGUAGE");
}
