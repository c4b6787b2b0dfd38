#include "base/atomic-file.h"

#include "base/error.h"
#include "base/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

struct FibAtomicFile {
    char *shown_name;
    char *target, *folder;
    char *temporary; /* NULL once committed, and for a target that is written directly */
    int fd;
};

gboolean
fib_atomic_file_fail (const FibAtomicFile *file, int number, GError **error)
{
    g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _ ("%s: Cannot write the file: %s"), file->shown_name,
                 g_strerror (number));
    return FALSE;
}

/* Returns 0 or an errno. */
static int
open_temporary (FibAtomicFile *file, const struct stat *replaced)
{
    /* The target's own name may already be as long as a name can be. */
    g_autofree char *temporary = g_build_filename (file->folder, ".fibresect-XXXXXX", NULL);

    if (replaced && g_access (file->target, W_OK) != 0)
        return errno;
    file->fd = g_mkstemp_full (temporary, O_RDWR | O_CLOEXEC, 0666);
    if (file->fd < 0)
        return errno;
    file->temporary = g_steal_pointer (&temporary);
    /* Memory sticks and network shares may have no permissions to set. */
    if (replaced)
        (void) fchmod (file->fd, replaced->st_mode & 0777);
    return 0;
}

static int
open_directly (FibAtomicFile *file)
{
    file->fd = g_open (file->target, O_WRONLY | O_CLOEXEC, 0);
    return file->fd < 0 ? errno : 0;
}

FibAtomicFile *
fib_atomic_file_new (const char *path, GError **error)
{
    g_autoptr (FibAtomicFile) file = g_new0 (FibAtomicFile, 1);
    char *resolved = realpath (path, NULL);
    struct stat status;

    file->fd = -1;
    file->shown_name = g_filename_display_name (path);
    file->target = resolved ? resolved : g_strdup (path);
    file->folder = g_path_get_dirname (file->target);
    if (fib_sandbox_would_lose (file->folder)) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                     _ ("%s: Cannot write the file: The Flatpak has no access to this folder"),
                     file->shown_name);
        return NULL;
    }

    gboolean exists = stat (file->target, &status) == 0;
    int number = exists && !S_ISREG (status.st_mode) ? open_directly (file)
                                                     : open_temporary (file, exists ? &status : NULL);
    if (number != 0) {
        fib_atomic_file_fail (file, number, error);
        return NULL;
    }
    return g_steal_pointer (&file);
}

int
fib_atomic_file_get_fd (const FibAtomicFile *file)
{
    return file->fd;
}

gboolean
fib_atomic_file_append (FibAtomicFile *file, const void *bytes, gsize size, GError **error)
{
    for (gsize done = 0; done < size;) {
        gssize written = write (file->fd, (const guint8 *) bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return fib_atomic_file_fail (file, errno, error);
        done += MAX (written, 0);
    }
    return TRUE;
}

/* Makes the rename last. Not every file system can, and the file is in place either way. */
static void
sync_folder (const char *folder)
{
    int fd = g_open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    if (fd >= 0) {
        (void) fsync (fd);
        (void) close (fd);
    }
}

gboolean
fib_atomic_file_commit (FibAtomicFile *file, FibCommit how, GError **error)
{
    gboolean durable = how == FIB_COMMIT_DURABLE && file->temporary;

    if (durable && fsync (file->fd) != 0)
        return fib_atomic_file_fail (file, errno, error);
    /* A network share reports a full disk only on closing. */
    if (close (g_steal_fd (&file->fd)) != 0)
        return fib_atomic_file_fail (file, errno, error);
    if (file->temporary && g_rename (file->temporary, file->target) != 0)
        return fib_atomic_file_fail (file, errno, error);

    g_clear_pointer (&file->temporary, g_free);
    if (durable)
        sync_folder (file->folder);
    return TRUE;
}

void
fib_atomic_file_free (FibAtomicFile *file)
{
    if (file->fd >= 0)
        (void) close (file->fd);
    if (file->temporary)
        (void) g_unlink (file->temporary);
    g_free (file->temporary);
    g_free (file->folder);
    g_free (file->target);
    g_free (file->shown_name);
    g_free (file);
}

gboolean
fib_atomic_write (const char *path, const void *bytes, gsize size, GError **error)
{
    g_autoptr (FibAtomicFile) file = fib_atomic_file_new (path, error);
    return file && fib_atomic_file_append (file, bytes, size, error) &&
           fib_atomic_file_commit (file, FIB_COMMIT_QUICK, error);
}
