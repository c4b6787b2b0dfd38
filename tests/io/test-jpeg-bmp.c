#include "io/refusal.h"
#include "support/harness.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <unistd.h>

#define WIDTH 21
#define HEIGHT 10

static int
level_at (int x, int y)
{
    return 8 * x + 5 * y;
}

/* `insert` goes after the two bytes of the signature. */
static char *
write_ramp (const char *format, const guint8 *insert, gsize insert_size, gsize *size)
{
    g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, WIDTH, HEIGHT);
    g_autofree char *bytes = NULL;
    char *path = fib_test_path ("misnamed.tif");

    for (int y = 0; y < HEIGHT; y++)
        for (int i = 0; i < 3 * WIDTH; i++)
            gdk_pixbuf_get_pixels (pixbuf)[y * gdk_pixbuf_get_rowstride (pixbuf) + i] = level_at (i / 3, y);
    g_assert_true (gdk_pixbuf_save_to_buffer (pixbuf, &bytes, size, format, NULL, NULL));

    g_autoptr (GString) file = g_string_new_len (bytes, (gssize) *size);
    g_string_insert_len (file, 2, (const char *) insert, (gssize) insert_size);
    g_assert_true (g_file_set_contents (path, file->str, (gssize) file->len, NULL));
    return path;
}

static void
test_whole_or_not_at_all (gconstpointer format)
{
    gsize size = 0;
    g_autofree char *path = write_ramp (format, NULL, 0, &size);
    g_autoptr (FibSource) source = fib_image_file_read (path, NULL, NULL);

    g_assert_nonnull (source);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        g_assert_cmpfloat_with_epsilon (fib_plane_get (source->grey, i % WIDTH, i / WIDTH),
                                        level_at (i % WIDTH, i / WIDTH),
                                        g_str_equal (format, "bmp") ? 0.1 : 5);
    while (--size >= 3) {
        g_assert_cmpint (truncate (path, (off_t) size), ==, 0);
        assert_refused (path, FIB_ERROR_FILE, "truncated");
    }
}

static void
test_exif_orientation (void)
{
    /* One big-endian directory, which says that the picture is to be turned clockwise. */
    static const char exif[] = "\xff\xe1\0\x1e"
                               "Exif\0\0"
                               "MM\0*\0\0\0\x08"
                               "\0\1"
                               "\1\x12\0\3\0\0\0\1\0\6\0\0";
    gsize size = 0;
    g_autofree char *path = write_ramp ("jpeg", (const guint8 *) exif, sizeof exif - 1, &size);
    g_autoptr (FibSource) source = fib_image_file_read (path, NULL, NULL);

    g_assert_nonnull (source);
    g_assert_cmpint (source->grey->width, ==, HEIGHT);
    g_assert_cmpfloat_with_epsilon (fib_plane_get (source->grey, 0, 0), level_at (0, HEIGHT - 1), 5);
}

static void
test_bmp_too_large (void)
{
    const char header[54] = { 'B', 'M', [10] = 54, [14] = 40, [20] = 16, [24] = 16, [26] = 1, [28] = 24 };
    g_autofree char *path = fib_test_path ("large.bmp");

    g_assert_true (g_file_set_contents (path, header, sizeof header, NULL));
    assert_refused (path, FIB_ERROR_LIMIT, "too large");
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_data_func ("/jpeg/whole-or-not-at-all", "jpeg", test_whole_or_not_at_all);
    g_test_add_func ("/jpeg/exif-orientation", test_exif_orientation);
    g_test_add_data_func ("/bmp/whole-or-not-at-all", "bmp", test_whole_or_not_at_all);
    g_test_add_func ("/bmp/too-large", test_bmp_too_large);
    return fib_test_run ();
}
