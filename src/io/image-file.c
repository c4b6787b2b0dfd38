#include "io/image-file.h"

#include "base/error.h"
#include "io/clipping.h"
#include "io/info-bar.h"
#include "io/readers.h"
#include "io/sidecar.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define SIGNATURE_SIZE 4
#define HASH_BLOCK_SIZE 65536

/* One page of a long stack is not worth reading all the others for: past this many bytes a pixel and the
 * allowance, a file gets no checksum. */
#define MOST_HASHED_SHARE 64
#define HASH_ALLOWANCE ((guint64) 16 << 20)

static const struct {
    const char *signature;
    gssize size;
    FibImageReader read;
} formats[] = {
    { "II*\0", 4, fib_tiff_read }, { "MM\0*", 4, fib_tiff_read },  { "II+\0", 4, fib_tiff_read },
    { "MM\0+", 4, fib_tiff_read }, { "\x89PNG", 4, fib_png_read }, { "\xff\xd8\xff", 3, fib_jpeg_read },
    { "BM", 2, fib_bmp_read },
};

static gpointer
refuse (GError **error, const char *cause)
{
    g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, cause);
    return NULL;
}

static FibSource *
read_by_content (FibReading *reading, GError **error)
{
    guint8 signature[SIGNATURE_SIZE];
    struct stat status;

    if (fstat (reading->fd, &status) != 0)
        return refuse (error, g_strerror (errno));
    if (S_ISDIR (status.st_mode))
        return refuse (error, _ ("This is a folder, not an image"));
    if (!S_ISREG (status.st_mode))
        return refuse (error, _ ("This is not an ordinary file"));

    gssize size = pread (reading->fd, signature, sizeof signature, 0);
    if (size < 0)
        return refuse (error, g_strerror (errno));
    if (size == 0)
        return refuse (error, _ ("The file is empty"));

    reading->size = status.st_size;
    for (gsize i = 0; i < G_N_ELEMENTS (formats); i++) {
        if (size >= formats[i].size && memcmp (signature, formats[i].signature, formats[i].size) == 0)
            return formats[i].read (reading, error);
    }
    return refuse (error, _ ("This is not a TIFF, PNG, JPEG or BMP image"));
}

/* NULL if the file cannot be read to its end. */
static char *
hash_file (const FibReading *reading)
{
    g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
    g_autofree guint8 *block = g_malloc (HASH_BLOCK_SIZE);
    gssize size = 0;

    for (off_t at = 0; (size = pread (reading->fd, block, HASH_BLOCK_SIZE, at)) > 0; at += size) {
        if (g_cancellable_is_cancelled (reading->cancellable))
            return NULL;
        g_checksum_update (checksum, block, size);
    }
    return size == 0 ? g_strdup (g_checksum_get_string (checksum)) : NULL;
}

static FibSource *
read_page (FibReading *reading, GError **error)
{
    g_autoptr (FibSource) source = read_by_content (reading, error);

    if (source && source->page != reading->page) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                     ngettext ("There is no page %d; the file has %d page",
                               "There is no page %d; the file has %d pages", source->pages),
                     reading->page, source->pages);
        return NULL;
    }
    return g_steal_pointer (&source);
}

FibSource *
fib_image_file_read_page (const char *path, int page, GCancellable *cancellable, GError **error)
{
    g_autofree char *name = g_filename_display_basename (path);
    g_autofree char *shown_path = g_filename_display_name (path);
    FibSource *source = NULL;
    g_auto (FibMetadata) metadata = fib_metadata_new ();
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    FibReading reading = { .fd = g_open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0),
                           .name = name,
                           .page = page,
                           .cancellable = cancellable,
                           .metadata = &metadata };

    g_assert (page >= 1);
    if (reading.fd < 0) {
        refuse (error, g_strerror (errno));
    } else {
        source = read_page (&reading, error);
        if (source && reading.size <= MOST_HASHED_SHARE * fib_plane_count (source->grey) + HASH_ALLOWANCE)
            source->sha256 = hash_file (&reading);
        (void) close (reading.fd);
    }

    if (!source) {
        g_prefix_error (error, "%s: ", shown_path);
        return NULL;
    }
    source->path = g_canonicalize_filename (path, NULL);
    source->info_bar_rows = fib_info_bar_find (source->grey);
    fib_sidecars_read (path, &metadata);
    fib_metadata_apply (&metadata, source);
    fib_clipping_warn (source);
    return source;
}

FibSource *
fib_image_file_read (const char *path, GCancellable *cancellable, GError **error)
{
    return fib_image_file_read_page (path, 1, cancellable, error);
}
