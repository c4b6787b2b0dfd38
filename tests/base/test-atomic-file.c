#include "base/atomic-file.h"
#include "base/error.h"
#include "support/harness.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* A file that holds "old", alone in a new folder. */
static char *
old_file (const char *folder_name)
{
    g_autofree char *folder = fib_test_path (folder_name);
    char *path = g_build_filename (folder, "table.csv", NULL);

    g_assert_no_errno (g_mkdir (folder, 0700));
    g_assert_true (fib_atomic_write (path, "old", 3, NULL));
    return path;
}

static void
assert_alone_with (const char *path, const char *want)
{
    g_autofree char *folder = g_path_get_dirname (path), *text = NULL;
    g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

    g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
    g_assert_cmpstr (text, ==, want);
    g_assert_nonnull (g_dir_read_name (entries));
    g_assert_null (g_dir_read_name (entries));
}

static void
test_commit_through_link (void)
{
    g_autofree char *path = old_file ("commit"), *link = fib_test_path ("link");
    GStatBuf status;

    g_assert_no_errno (g_chmod (path, 0640));
    g_assert_no_errno (symlink (path, link));
    g_autoptr (FibAtomicFile) file = fib_atomic_file_new (link, NULL);
    g_assert_true (fib_atomic_file_append (file, "ne", 2, NULL));
    g_assert_cmpint (write (fib_atomic_file_get_fd (file), "w", 1), ==, 1);
    g_assert_true (fib_atomic_file_commit (file, FIB_COMMIT_DURABLE, NULL));

    assert_alone_with (path, "new");
    g_assert_no_errno (g_stat (path, &status));
    g_assert_cmpint (status.st_mode & 0777, ==, 0640);
}

static void
test_discard (void)
{
    g_autofree char *path = old_file ("discard");
    FibAtomicFile *file = fib_atomic_file_new (path, NULL);

    g_assert_true (fib_atomic_file_append (file, "new", 3, NULL));
    fib_atomic_file_free (file);
    assert_alone_with (path, "old");
}

static void
test_failed_write (void)
{
    g_autofree char *path = old_file ("full");
    g_autoptr (GError) error = NULL;
    struct rlimit usual;

    g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
    g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
    g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 4, usual.rlim_max }));
    fib_atomic_write (path, "too long", 8, &error);
    g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));

    g_assert_error (error, FIB_ERROR, FIB_ERROR_FILE);
    g_assert_true (g_str_has_prefix (error->message, path));
    assert_alone_with (path, "old");
}

/* Where the file system leaves a temporary file, the next save clears it. */
static void
test_killed (void)
{
    g_autofree char *path = old_file ("killed");
    pid_t child = fork ();
    int status = 0;

    if (child == 0) {
        fib_atomic_file_append (fib_atomic_file_new (path, NULL), "half", 4, NULL);
        (void) raise (SIGKILL);
    }
    g_assert_cmpint (waitpid (child, &status, 0), ==, child);
    g_assert_true (WIFSIGNALED (status));
    g_assert_true (fib_atomic_write (path, "new", 3, NULL));
    assert_alone_with (path, "new");
}

static void
save (const char *path)
{
    g_autoptr (FibAtomicFile) file = fib_atomic_file_new (path, NULL);

    g_assert_true (fib_atomic_file_append (file, "new", 3, NULL));
    g_assert_true (fib_atomic_file_commit (file, FIB_COMMIT_DURABLE, NULL));
}

static void
test_only_the_abandoned_are_cleared (void)
{
    g_autofree char *path = old_file ("left"), *other = fib_test_path ("left/.fibresect-unfinished-abcdef");

    g_assert_true (g_file_set_contents (other, "half", -1, NULL));
    int fd = g_open (other, O_RDWR, 0);
    g_assert_no_errno (flock (fd, LOCK_EX));
    save (path);
    g_assert_true (g_file_test (other, G_FILE_TEST_EXISTS));
    g_assert_no_errno (close (fd));
    save (path);
    assert_alone_with (path, "new");
}

static void
test_missing_folder (void)
{
    g_autofree char *path = fib_test_path ("missing/table.csv");
    g_autoptr (GError) error = NULL;

    g_assert_false (fib_atomic_write (path, "", 0, &error));
    g_assert_true (g_str_has_prefix (error->message, path));
    g_assert_nonnull (strstr (error->message, "No such file"));
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/atomic-file/commit-through-link", test_commit_through_link);
    g_test_add_func ("/atomic-file/discard", test_discard);
    g_test_add_func ("/atomic-file/failed-write", test_failed_write);
    g_test_add_func ("/atomic-file/killed", test_killed);
    g_test_add_func ("/atomic-file/only-the-abandoned-are-cleared", test_only_the_abandoned_are_cleared);
    g_test_add_func ("/atomic-file/missing-folder", test_missing_folder);
    return fib_test_run ();
}
