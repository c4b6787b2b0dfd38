#include "io/project/part.h"

#include "base/error.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Pixels and values are packed as they lie in memory. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* Smaller parts are not worth a mapping, of which a process has only so many. */
#define LEAST_SPILLED_BYTES 65536

/* Noise does not shrink with more effort, and id planes shrink a hundredfold without it. */
#define EFFORT 1

/* No deflate stream unpacks to more than this many times its size. */
#define MOST_RATIO 1032

/* zlib counts in 32 bits. */
#define CHUNK_BYTES ((gsize) 1 << 20)

/* Runs are expanded so many rows at a time. */
#define BAND_ROWS 16

struct FibPart {
    char *identity;
    gsize size;
    void *mapped; /* or else: */
    GBytes *held;
};

static void *
spill (const guint8 *bytes, gsize size)
{
    g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "fibresect", NULL);
    g_autofree char *path = g_build_filename (folder, "part-XXXXXX", NULL);
    int fd = g_mkdir_with_parents (folder, 0700) == 0 ? g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600) : -1;
    gsize done = 0;

    if (fd < 0)
        return NULL;
    (void) g_unlink (path);
    for (gssize written = 1; written > 0 && done < size; done += MAX (written, 0))
        written = write (fd, bytes + done, size - done);

    void *mapped = done == size ? mmap (NULL, size, PROT_READ, MAP_SHARED, fd, 0) : MAP_FAILED;
    (void) close (fd);
    return mapped == MAP_FAILED ? NULL : mapped;
}

FibPart *
fib_part_new (GBytes *packed)
{
    FibPart *part = g_atomic_rc_box_new0 (FibPart);

    part->identity = g_uuid_string_random ();
    part->size = g_bytes_get_size (packed);
    if (part->size >= LEAST_SPILLED_BYTES)
        part->mapped = spill (g_bytes_get_data (packed, NULL), part->size);
    if (!part->mapped)
        part->held = g_bytes_ref (packed);
    return part;
}

FibPart *
fib_part_ref (FibPart *part)
{
    return g_atomic_rc_box_acquire (part);
}

static void
clear (gpointer data)
{
    FibPart *part = data;

    if (part->mapped)
        (void) munmap (part->mapped, part->size);
    g_clear_pointer (&part->held, g_bytes_unref);
    g_free (part->identity);
}

void
fib_part_unref (FibPart *part)
{
    g_atomic_rc_box_release_full (part, clear);
}

/* Pages that were read would else count as the program's memory. */
static void
return_pages (gpointer data)
{
    FibPart *part = data;

    (void) madvise (part->mapped, part->size, MADV_DONTNEED);
    fib_part_unref (part);
}

GBytes *
fib_part_bytes (const FibPart *part)
{
    return part->held ? g_bytes_ref (part->held)
                      : g_bytes_new_with_free_func (part->mapped, part->size, return_pages,
                                                    fib_part_ref ((FibPart *) part));
}

const char *
fib_part_identity (const FibPart *part)
{
    return part->identity;
}

gboolean
fib_project_damaged (GError **error, const char *what)
{
    g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _ ("The project is damaged, at “%s”"), what);
    return FALSE;
}

/* Returns the bytes written, or -1 unless all of `in` converts to no more than `room`. */
static gssize
convert (GConverter *converter, const guint8 *in, gsize size, guint8 *out, gsize room)
{
    GConverterResult state = G_CONVERTER_CONVERTED;
    gsize taken = 0, given = 0;
    guint8 spare = 0;

    while (state == G_CONVERTER_CONVERTED && given <= room) {
        gsize offer = MIN (size - taken, CHUNK_BYTES), read = 0, written = 0;
        gboolean full = given == room;

        state = g_converter_convert (converter, size ? in + taken : &spare, offer,
                                     full ? &spare : out + given, full ? 1 : MIN (room - given, CHUNK_BYTES),
                                     taken + offer == size ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS,
                                     &read, &written, NULL);
        taken += read;
        given += written;
    }
    return state == G_CONVERTER_FINISHED && given <= room && taken == size ? (gssize) given : -1;
}

static FibPart *
pack (const void *bytes, gsize size)
{
    g_autoptr (GZlibCompressor) packer = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, EFFORT);
    /* The worst case of any zlib, with the header. */
    gsize room = size + size / 4 + 1024;
    guint8 *out = g_malloc (room);
    gssize packed_size = convert (G_CONVERTER (packer), bytes, size, out, room);

    g_assert (packed_size > 0);
    g_autoptr (GBytes) packed = g_bytes_new_take (g_realloc (out, packed_size), packed_size);
    return fib_part_new (packed);
}

static gboolean
unpack (const FibPart *part, void *out, gsize size, GError **error)
{
    g_autoptr (GZlibDecompressor) unpacker = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    g_autoptr (GBytes) packed = fib_part_bytes (part);

    return convert (G_CONVERTER (unpacker), g_bytes_get_data (packed, NULL), part->size, out, size) ==
               (gssize) size ||
           fib_project_damaged (error, "gzip");
}

FibPart *
fib_part_from_plane (const FibPlane *plane)
{
    return pack (plane->pixels, fib_plane_count (plane) * fib_pixel_type_size (plane->type));
}

FibPart *
fib_part_from_runs (const FibIdRuns *runs)
{
    g_autoptr (GZlibCompressor) packer = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, EFFORT);
    g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
    g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (packer));
    FibRect all = fib_id_runs_rect (runs);
    gboolean written = TRUE;

    for (int top = 0; top < all.height; top += BAND_ROWS) {
        g_autoptr (FibPlane) band =
            fib_id_runs_crop (runs, 0, fib_rect_intersect (all, (FibRect){ 0, top, all.width, BAND_ROWS }));
        written &= g_output_stream_write_all (stream, band->pixels,
                                              fib_plane_count (band) * fib_pixel_type_size (band->type), NULL,
                                              NULL, NULL);
    }
    written &= g_output_stream_close (stream, NULL, NULL);
    g_assert (written);

    g_autoptr (GBytes) packed = g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
    return fib_part_new (packed);
}

FibPlane *
fib_part_to_plane (const FibPart *part, FibPixelType type, int width, int height, GError **error)
{
    gsize size = (gsize) width * (gsize) height * fib_pixel_type_size (type);

    if (size / MOST_RATIO > part->size) {
        fib_project_damaged (error, "gzip");
        return NULL;
    }

    g_autoptr (FibPlane) plane = fib_plane_try_new (type, width, height, error);
    return plane && unpack (part, plane->pixels, size, error) ? g_steal_pointer (&plane) : NULL;
}

FibPart *
fib_part_from_value (GVariant *value)
{
    g_autoptr (GVariant) held = g_variant_ref_sink (value);
    return pack (g_variant_get_data (held), g_variant_get_size (held));
}

/* A gzip stream ends with it. */
static guint32
claimed_size (const FibPart *part)
{
    g_autoptr (GBytes) packed = fib_part_bytes (part);
    guint32 size = 0;

    if (part->size >= sizeof size)
        memcpy (&size, (const guint8 *) g_bytes_get_data (packed, NULL) + part->size - sizeof size,
                sizeof size);
    return size;
}

GVariant *
fib_part_to_value (const FibPart *part, const char *type, guint64 *budget, GError **error)
{
    gsize size = claimed_size (part);

    if (size / MOST_RATIO > part->size) {
        fib_project_damaged (error, "gzip");
        return NULL;
    }

    g_autofree void *bytes = size <= *budget ? g_try_malloc (size + 1) : NULL;
    if (!bytes) {
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_LIMIT,
                             _ ("Its fibres and edits unpack to more than the limit"));
        return NULL;
    }
    *budget -= size;
    if (!unpack (part, bytes, size, error))
        return NULL;

    g_autoptr (GBytes) data = g_bytes_new_take (g_steal_pointer (&bytes), size);
    g_autoptr (GVariant) value =
        g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (type), data, FALSE));
    /* In any other form, children may overlap and multiply. */
    if (!g_variant_is_normal_form (value)) {
        fib_project_damaged (error, "GVariant");
        return NULL;
    }
    return g_steal_pointer (&value);
}
