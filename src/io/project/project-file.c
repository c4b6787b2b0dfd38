#include "io/project/project-file.h"

#include "base/atomic-file.h"
#include "base/error.h"
#include "io/project/manifest.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

/* An image has up to seven parts, and another program may add an entry for its folder. */
#define MOST_ENTRIES (8 * FIB_PROJECT_MOST_IMAGES + 2)

/* Parts are packed already, so a ZIP that another program has deflated is hardly smaller than its entries. */
#define UNPACKED_ALLOWANCE ((guint64) 64 << 20)
#define MOST_UNPACKED_RATIO 4

#define BLOCK_BYTES (1 << 20)

/* 2000-01-02, in every time zone within ZIP's range. A fixed date makes equal projects equal files. */
#define ENTRY_TIME 946771200

typedef struct archive ZipReader, ZipWriter;
typedef struct archive_entry ZipEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZipReader, archive_read_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZipWriter, archive_write_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZipEntry, archive_entry_free)

static int
open_to_read (const char *path)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    return g_open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);
}

static gboolean
starts_as_zip (int fd)
{
    char start[4];
    return pread (fd, start, sizeof start, 0) == sizeof start && memcmp (start, "PK\3\4", sizeof start) == 0;
}

gboolean
fib_project_file_is (const char *path)
{
    g_autofree char *lower = g_ascii_strdown (path, -1);

    if (g_str_has_suffix (lower, FIB_PROJECT_ENDING))
        return !g_file_test (path, G_FILE_TEST_IS_DIR);

    int fd = open_to_read (path);
    if (fd < 0)
        return FALSE;

    gboolean zip = starts_as_zip (fd);
    (void) close (fd);
    return zip;
}

static gpointer
refuse (GError **error, FibError code, const char *cause)
{
    g_set_error_literal (error, FIB_ERROR, (int) code, cause);
    return NULL;
}

static gpointer
refuse_zip (GError **error)
{
    return refuse (error, FIB_ERROR_FILE, _ ("The project is damaged or incomplete: its ZIP cannot be read"));
}

static GBytes *
read_entry (ZipReader *zip, ZipEntry *entry, guint64 most, GError **error)
{
    gint64 size = archive_entry_size (entry), done = 0;
    g_autofree guint8 *bytes = size >= 0 && (guint64) size <= most ? g_try_malloc (size + 1) : NULL;
    gssize got = 1;

    if (!bytes)
        return refuse (error, FIB_ERROR_LIMIT,
                       _ ("It unpacks to more than the limit for a project of its size"));
    /* The checksum is tested on reading past the end. */
    for (; got > 0 && done <= size; done += MAX (got, 0))
        got = archive_read_data (zip, bytes + done, size + 1 - done);
    return got == 0 && done == size ? g_bytes_new_take (g_steal_pointer (&bytes), size) : refuse_zip (error);
}

/* Returns the manifest. Names are only ever keys of `parts`. */
static GBytes *
read_entries (ZipReader *zip, guint64 budget, GHashTable *parts, GCancellable *cancellable, GError **error)
{
    g_autoptr (GBytes) manifest = NULL;
    ZipEntry *entry = NULL;

    for (int count = 1, status = 0; (status = archive_read_next_header (zip, &entry)) != ARCHIVE_EOF;
         count++) {
        if (status < ARCHIVE_WARN)
            return refuse_zip (error);
        if (count > MOST_ENTRIES) {
            g_set_error (error, FIB_ERROR, FIB_ERROR_LIMIT, _ ("It has more than %d entries"), MOST_ENTRIES);
            return NULL;
        }
        if (g_cancellable_set_error_if_cancelled (cancellable, error))
            return NULL;

        const char *name = archive_entry_pathname (entry);
        if (!name || archive_entry_filetype (entry) != AE_IFREG)
            continue;

        gboolean is_manifest = !manifest && g_str_equal (name, FIB_MANIFEST_NAME);
        g_autoptr (GBytes) bytes =
            read_entry (zip, entry, is_manifest ? MIN (budget, FIB_MANIFEST_MOST_BYTES) : budget, error);
        if (!bytes)
            return NULL;
        budget -= g_bytes_get_size (bytes);
        if (is_manifest)
            manifest = g_steal_pointer (&bytes);
        else
            g_hash_table_insert (parts, g_strdup (name), fib_part_new (bytes));
    }
    return manifest ? g_steal_pointer (&manifest)
                    : refuse (error, FIB_ERROR_FILE, _ ("This is not a Fibresect project"));
}

FibProject *
fib_project_file_read_fd (int fd, GCancellable *cancellable, GError **error)
{
    g_autoptr (ZipReader) zip = archive_read_new ();
    g_autoptr (GHashTable) parts = fib_parts_new ();
    struct stat status;

    if (fstat (fd, &status) != 0 || !S_ISREG (status.st_mode) || !starts_as_zip (fd))
        return refuse (error, FIB_ERROR_FILE, _ ("This is not a Fibresect project"));
    archive_read_support_format_zip_seekable (zip);
    if (archive_read_open_fd (zip, fd, BLOCK_BYTES) != ARCHIVE_OK)
        return refuse_zip (error);

    g_autoptr (GBytes) manifest = read_entries (
        zip, UNPACKED_ALLOWANCE + MOST_UNPACKED_RATIO * (guint64) status.st_size, parts, cancellable, error);
    return manifest ? fib_manifest_read (manifest, parts, cancellable, error) : NULL;
}

FibProject *
fib_project_file_read (const char *path, GCancellable *cancellable, GError **error)
{
    g_autofree char *shown = g_filename_display_name (path);
    int fd = open_to_read (path);
    FibProject *project = fd < 0 ? refuse (error, FIB_ERROR_FILE, g_strerror (errno))
                                 : fib_project_file_read_fd (fd, cancellable, error);

    if (fd >= 0)
        (void) close (fd);
    if (!project)
        g_prefix_error (error, "%s: ", shown);
    return project;
}

typedef struct {
    FibAtomicFile *file;
    GCancellable *cancellable;
    GError *failure;
} Sink;

/* Never fails as libarchive sees it, which would leak its buffer. */
static la_ssize_t
pour (ZipWriter *zip, void *data, const void *bytes, size_t size)
{
    Sink *sink = data;

    if (!sink->failure && !g_cancellable_set_error_if_cancelled (sink->cancellable, &sink->failure))
        fib_atomic_file_append (sink->file, bytes, size, &sink->failure);
    return (la_ssize_t) size;
}

static gboolean
write_entry (ZipWriter *zip, const char *name, GBytes *bytes)
{
    g_autoptr (ZipEntry) entry = archive_entry_new ();
    gsize size = 0;
    const guint8 *data = g_bytes_get_data (bytes, &size);

    archive_entry_set_pathname (entry, name);
    archive_entry_set_mode (entry, AE_IFREG | 0644);
    archive_entry_set_mtime (entry, ENTRY_TIME, 0);
    archive_entry_set_size (entry, (la_int64_t) size);
    if (archive_write_header (zip, entry) != ARCHIVE_OK)
        return FALSE;
    for (gsize done = 0; done < size; done += BLOCK_BYTES)
        if (archive_write_data (zip, data + done, MIN (size - done, BLOCK_BYTES)) < 0)
            return FALSE;
    return TRUE;
}

static gboolean
write_zip (Sink *sink, GBytes *manifest, GHashTable *parts)
{
    g_autoptr (ZipWriter) zip = archive_write_new ();
    g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (parts), (GCompareFunc) strcmp);
    gboolean good = archive_write_set_format_zip (zip) == ARCHIVE_OK &&
                    archive_write_zip_set_compression_store (zip) == ARCHIVE_OK &&
                    archive_write_set_bytes_per_block (zip, 0) == ARCHIVE_OK &&
                    archive_write_open (zip, sink, NULL, pour, NULL) == ARCHIVE_OK &&
                    write_entry (zip, FIB_MANIFEST_NAME, manifest);

    for (const GList *name = names; name && good && !sink->failure; name = name->next) {
        g_autoptr (GBytes) bytes = fib_part_bytes (g_hash_table_lookup (parts, name->data));
        good = write_entry (zip, name->data, bytes);
    }
    return good && archive_write_close (zip) == ARCHIVE_OK;
}

gboolean
fib_project_file_write (const char *path, const FibProject *project, GCancellable *cancellable,
                        GError **error)
{
    g_autoptr (GHashTable) parts = fib_parts_new ();
    g_autoptr (GBytes) manifest = fib_manifest_write (project, FIB_PARTS_BY_PLACE, parts, error);
    g_autoptr (FibAtomicFile) file = manifest ? fib_atomic_file_new (path, error) : NULL;
    Sink sink = { file, cancellable };

    if (!file)
        return FALSE;

    gboolean written = write_zip (&sink, manifest, parts);
    if (sink.failure) {
        g_propagate_error (error, sink.failure);
        return FALSE;
    }
    return written ? fib_atomic_file_commit (file, FIB_COMMIT_DURABLE, error)
                   : fib_atomic_file_fail (file, ENOMEM, error);
}
