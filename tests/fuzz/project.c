/* Bytes that start as a ZIP are a project file. Any others are the entries of one, unpacked and in a fixed
 * order with a marker between them, which gets mutations past the checksums of ZIP and gzip. What is accepted
 * must be accepted again after saving. */

#include "fuzz/target.h"
#include "io/project/manifest.h"
#include "io/project/project-file.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define MARKER "\n-PART-\n"

static FibProject *
read_zip (const guint8 *bytes, gsize size, GError **error)
{
    int fd = memfd_create ("project", 0);

    g_assert_cmpint (write (fd, bytes, size), ==, size);
    g_assert_cmpint (lseek (fd, 0, SEEK_SET), ==, 0);

    FibProject *project = fib_project_file_read_fd (fd, NULL, error);
    (void) close (fd);
    return project;
}

static FibProject *
read_entries (const guint8 *bytes, gsize size, GError **error)
{
    static const char *const names[] = { NULL, "edits", "findings", "grey", "ids", "pinned", "classes" };
    g_autoptr (GHashTable) parts = fib_parts_new ();
    g_autoptr (GBytes) manifest = NULL;

    for (gsize i = 0, at = 0; i < G_N_ELEMENTS (names) && at < size; i++) {
        const guint8 *marker = memmem (bytes + at, size - at, MARKER, strlen (MARKER));
        gsize length = marker ? (gsize) (marker - bytes) - at : size - at;

        if (names[i])
            g_hash_table_insert (
                parts, g_strdup_printf ("images/1/%s.gz", names[i]),
                fib_part_from_value (g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, bytes + at, length, 1)));
        else
            manifest = g_bytes_new (bytes, length);
        at += length + strlen (MARKER);
    }
    return fib_manifest_read (manifest, parts, NULL, error);
}

static void
assert_round_trip (const FibProject *project)
{
    g_autoptr (GPtrArray) images = fib_project_images (project);
    g_autoptr (FibProject) repacked = fib_project_new ();
    FibProjectSample *sample = fib_project_add_sample (repacked, "");
    g_autoptr (GHashTable) parts = fib_parts_new ();
    g_autoptr (GError) error = NULL;

    for (guint i = 0; i < images->len; i++) {
        g_autoptr (FibDocument) document =
            fib_stored_image_unpack (images->pdata[i], (FibImageForms){ 0 }, NULL);
        if (document)
            g_ptr_array_add (sample->images, fib_stored_image_pack (document, (FibImageForms){ 0 }));
    }

    g_autoptr (GBytes) manifest = fib_manifest_write (repacked, FIB_PARTS_BY_PLACE, parts, NULL);
    g_autoptr (FibProject) again = fib_manifest_read (manifest, parts, NULL, &error);
    g_assert_no_error (error);
    g_assert_nonnull (again);
}

int
LLVMFuzzerTestOneInput (const guint8 *bytes, size_t size)
{
    if (size == 0)
        return 0;

    g_autoptr (GError) error = NULL;
    g_autoptr (FibProject) project =
        bytes[0] == 'P' ? read_zip (bytes, size, &error) : read_entries (bytes, size, &error);

    if (project)
        assert_round_trip (project);
    else
        g_assert_true (error && g_utf8_validate (error->message, -1, NULL));
    return 0;
}
