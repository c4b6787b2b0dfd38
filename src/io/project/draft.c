#include "io/project/draft.h"

#include "base/atomic-file.h"
#include "base/error.h"
#include "io/project/manifest.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define LOCK_NAME "lock"
#define ORIGIN_NAME "origin"

/* A draft's folder is made a moment before it is locked. */
#define LEAST_STRAY_AGE_S 60

struct FibDraft {
    char *folder, *origin;
    int lock; /* negative until it has a folder */
    gint64 time;
};

static char *
drafts_folder (void)
{
    return g_build_filename (g_get_user_state_dir (), "fibresect", "drafts", NULL);
}

static FibDraft *
draft_called (const char *name)
{
    g_autofree char *parent = drafts_folder ();
    FibDraft *draft = g_new0 (FibDraft, 1);

    draft->folder = g_build_filename (parent, name, NULL);
    draft->lock = -1;
    return draft;
}

FibDraft *
fib_draft_new (void)
{
    g_autofree char *name = g_uuid_string_random ();
    return draft_called (name);
}

/* Leaves errno on failure. Where the file system has no locks, a draft may still be written. */
static gboolean
take_lock (FibDraft *draft)
{
    g_autofree char *path = g_build_filename (draft->folder, LOCK_NAME, NULL);

    draft->lock = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    return draft->lock >= 0 && (flock (draft->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK);
}

static void
drop_lock (FibDraft *draft)
{
    if (draft->lock >= 0)
        (void) close (g_steal_fd (&draft->lock));
}

static gint64
time_of (const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename (folder, name, NULL);
    GStatBuf status;

    return g_stat (path, &status) == 0 ? status.st_mtime : 0;
}

/* NULL if somebody holds it, or if it was never written whole. */
static FibDraft *
adopt (const char *name)
{
    g_autoptr (FibDraft) draft = draft_called (name);
    g_autofree char *origin_path = g_build_filename (draft->folder, ORIGIN_NAME, NULL);
    gboolean young = g_get_real_time () / G_USEC_PER_SEC - time_of (draft->folder, ".") < LEAST_STRAY_AGE_S;

    if ((young && time_of (draft->folder, FIB_MANIFEST_NAME) == 0) || !take_lock (draft))
        return NULL;
    draft->time = time_of (draft->folder, FIB_MANIFEST_NAME);
    if (draft->time == 0) {
        fib_draft_discard (draft);
        return NULL;
    }
    if (g_file_get_contents (origin_path, &draft->origin, NULL, NULL) && !*draft->origin)
        g_clear_pointer (&draft->origin, g_free);
    return g_steal_pointer (&draft);
}

FibDraft *
fib_draft_find_abandoned (void)
{
    g_autofree char *parent = drafts_folder ();
    g_autoptr (GDir) listing = g_dir_open (parent, 0, NULL);
    FibDraft *newest = NULL;

    for (const char *name = NULL; listing && (name = g_dir_read_name (listing));) {
        g_autoptr (FibDraft) draft = g_uuid_string_is_valid (name) ? adopt (name) : NULL;
        if (draft && (!newest || draft->time > newest->time)) {
            g_clear_pointer (&newest, fib_draft_free);
            newest = g_steal_pointer (&draft);
        }
    }
    return newest;
}

static gboolean
write_file (const FibDraft *draft, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *path = g_build_filename (draft->folder, name, NULL);
    g_autoptr (FibAtomicFile) file = fib_atomic_file_new (path, error);

    return file &&
           fib_atomic_file_append (file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error) &&
           fib_atomic_file_commit (file, FIB_COMMIT_DURABLE, error);
}

static gboolean
write_new_parts (const FibDraft *draft, GHashTable *parts, GError **error)
{
    g_autoptr (GList) names = g_hash_table_get_keys (parts);

    for (const GList *name = names; name; name = name->next) {
        g_autoptr (GBytes) bytes = time_of (draft->folder, name->data)
                                       ? NULL
                                       : fib_part_bytes (g_hash_table_lookup (parts, name->data));
        if (bytes && !write_file (draft, name->data, bytes, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
write_origin (FibDraft *draft, const char *origin, GError **error)
{
    g_autoptr (GBytes) text = g_bytes_new (origin, origin ? strlen (origin) : 0);

    if (g_strcmp0 (origin, draft->origin) == 0)
        return TRUE;
    if (!write_file (draft, ORIGIN_NAME, text, error))
        return FALSE;
    g_free (draft->origin);
    draft->origin = g_strdup (origin);
    return TRUE;
}

static void
remove_file (const FibDraft *draft, const char *name)
{
    g_autofree char *path = g_build_filename (draft->folder, name, NULL);
    (void) g_unlink (path);
}

/* With NULL, removes every file. */
static void
remove_parts_but (const FibDraft *draft, GHashTable *kept)
{
    g_autoptr (GDir) listing = g_dir_open (draft->folder, 0, NULL);

    for (const char *name = NULL; listing && (name = g_dir_read_name (listing));)
        if (!kept || (g_uuid_string_is_valid (name) && !g_hash_table_contains (kept, name)))
            remove_file (draft, name);
}

gboolean
fib_draft_write (FibDraft *draft, const FibProject *project, const char *origin, GError **error)
{
    if (draft->lock < 0 && (g_mkdir_with_parents (draft->folder, 0700) != 0 || !take_lock (draft))) {
        const char *cause = g_strerror (errno);
        g_autofree char *shown = g_filename_display_name (draft->folder);
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _ ("%s: The folder cannot be made: %s"), shown, cause);
        return FALSE;
    }

    g_autoptr (GHashTable) parts = fib_parts_new ();
    g_autoptr (GBytes) manifest = fib_manifest_write (project, FIB_PARTS_BY_IDENTITY, parts, error);
    if (!manifest || !write_new_parts (draft, parts, error) || !write_origin (draft, origin, error) ||
        !write_file (draft, FIB_MANIFEST_NAME, manifest, error))
        return FALSE;
    draft->time = time_of (draft->folder, FIB_MANIFEST_NAME);
    remove_parts_but (draft, parts);
    return TRUE;
}

static GBytes *
read_file (const FibDraft *draft, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename (draft->folder, name, NULL);
    char *bytes = NULL;
    gsize size = 0;

    return g_file_get_contents (path, &bytes, &size, error) ? g_bytes_new_take (bytes, size) : NULL;
}

FibProject *
fib_draft_read (const FibDraft *draft, GCancellable *cancellable, GError **error)
{
    g_autoptr (GHashTable) parts = fib_parts_new ();
    g_autoptr (GDir) listing = g_dir_open (draft->folder, 0, error);
    g_autoptr (GBytes) manifest = listing ? read_file (draft, FIB_MANIFEST_NAME, error) : NULL;

    if (!manifest)
        return NULL;
    for (const char *name = NULL; (name = g_dir_read_name (listing));) {
        if (!g_uuid_string_is_valid (name))
            continue;

        g_autoptr (GBytes) bytes = read_file (draft, name, error);
        if (!bytes || g_cancellable_set_error_if_cancelled (cancellable, error))
            return NULL;
        g_hash_table_insert (parts, g_strdup (name), fib_part_new (bytes));
    }
    return fib_manifest_read (manifest, parts, cancellable, error);
}

const char *
fib_draft_origin (const FibDraft *draft)
{
    return draft->origin;
}

gint64
fib_draft_time (const FibDraft *draft)
{
    return draft->time;
}

void
fib_draft_discard (FibDraft *draft)
{
    if (draft->lock < 0)
        return;
    /* First, so that no half of a draft is ever offered. */
    remove_file (draft, FIB_MANIFEST_NAME);
    remove_parts_but (draft, NULL);
    drop_lock (draft);
    (void) g_rmdir (draft->folder);
    g_clear_pointer (&draft->origin, g_free);
}

void
fib_draft_free (FibDraft *draft)
{
    drop_lock (draft);
    g_free (draft->folder);
    g_free (draft->origin);
    g_free (draft);
}
