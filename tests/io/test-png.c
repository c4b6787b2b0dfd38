#include "io/refusal.h"
#include "io/stack.h"
#include "support/harness.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <png.h>
#include <unistd.h>

#define WIDTH 19
#define HEIGHT 13
#define END_CHUNK_SIZE 12

typedef struct {
    const char *name;
    int bits, colour_type, channels, interlace;
} Variant;

static const Variant variants[] = {
    { "grey-1", 1, PNG_COLOR_TYPE_GRAY, 1 },
    { "grey-8", 8, PNG_COLOR_TYPE_GRAY, 1 },
    { "grey-16", 16, PNG_COLOR_TYPE_GRAY, 1 },
    { "grey-alpha-16", 16, PNG_COLOR_TYPE_GRAY_ALPHA, 2 },
    { "rgb-8-interlaced", 8, PNG_COLOR_TYPE_RGB, 3, PNG_INTERLACE_ADAM7 },
    { "rgba-16", 16, PNG_COLOR_TYPE_RGB_ALPHA, 4 },
    { "palette-4", 4, PNG_COLOR_TYPE_PALETTE, 1 },
};

static int
sample_at (const Variant *variant, int x, int y, int channel)
{
    return (x * 1237 + y * 4099 + channel * 20011) % (1 << variant->bits);
}

static double
expected_grey (const Variant *v, int x, int y)
{
    if (v->colour_type == PNG_COLOR_TYPE_PALETTE)
        return 255 - 16 * sample_at (v, x, y, 0);
    if (v->channels >= 3)
        return 0.299 * sample_at (v, x, y, 0) + 0.587 * sample_at (v, x, y, 1) +
               0.114 * sample_at (v, x, y, 2);
    return sample_at (v, x, y, 0);
}

static char *
write_variant (const Variant *v)
{
    char *path = fib_test_path (v->name);
    FILE *file = fopen (path, "wbe");
    png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct (png);
    guint8 bytes[HEIGHT][WIDTH * 8], *rows[HEIGHT];
    png_color palette[16];

    for (int y = 0; y < HEIGHT; y++) {
        guint8 *next = rows[y] = bytes[y];
        for (int i = 0; i < WIDTH * v->channels; i++) {
            int sample = sample_at (v, i / v->channels, y, i % v->channels);
            if (v->bits == 16)
                *next++ = sample >> 8;
            *next++ = sample & 255;
        }
    }
    for (int i = 0; i < 16; i++)
        palette[i] = (png_color){ 255 - 16 * i, 255 - 16 * i, 255 - 16 * i };

    png_init_io (png, file);
    png_set_IHDR (png, info, WIDTH, HEIGHT, v->bits, v->colour_type, v->interlace, 0, 0);
    /* It must not change the levels that are read. */
    png_set_gAMA (png, info, 1.0);
    if (v->colour_type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE (png, info, palette, 16);
    png_set_rows (png, info, rows);
    png_write_png (png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct (&png, &info);
    g_assert_no_errno (fclose (file));
    return path;
}

static void
test_variant (gconstpointer data)
{
    const Variant *variant = data;
    g_autoptr (GError) error = NULL;
    g_autofree char *path = write_variant (variant);
    g_autoptr (FibSource) source = fib_image_file_read (path, NULL, &error);
    g_autoptr (FibPlane) want = fib_plane_new (FIB_PIXEL_F32, WIDTH, HEIGHT);

    g_assert_no_error (error);
    g_assert_cmpint (source->bit_depth, ==, variant->bits);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        fib_plane_set (want, i % WIDTH, i / WIDTH, expected_grey (variant, i % WIDTH, i / WIDTH));
    fib_test_assert_planes (source->grey, want, 0.51, variant->name);
}

static void
test_as_stack (gconstpointer data)
{
    const Variant *variant = data;
    g_autofree char *path = write_variant (variant);
    g_autoptr (FibStack) stack = fib_stack_open (path, FIB_STACK_WHOLE, NULL);
    g_autoptr (FibPlane) got = fib_stack_read (stack, 0, NULL);
    g_autoptr (FibPlane) want = fib_plane_new (FIB_PIXEL_F32, WIDTH, HEIGHT);

    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            fib_plane_set (want, x, y,
                           variant->channels >= 3 ? expected_grey (variant, x, y)
                                                  : sample_at (variant, x, y, 0));
    fib_test_assert_planes (got, want, 0.51, variant->name);
}

static void
test_truncated (gconstpointer variant)
{
    g_autofree char *path = write_variant (variant);
    GStatBuf status;

    g_assert_no_errno (g_stat (path, &status));
    for (off_t size = status.st_size - END_CHUNK_SIZE - 1; size >= 4; size--) {
        g_assert_no_errno (truncate (path, size));
        assert_refused (path, FIB_ERROR_FILE, "truncated");
    }
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS (variants); i++) {
        g_autofree char *whole = g_strconcat ("/png/whole/", variants[i].name, NULL);
        g_autofree char *cut = g_strconcat ("/png/truncated/", variants[i].name, NULL);
        g_autofree char *stack = g_strconcat ("/png/as-stack/", variants[i].name, NULL);
        g_test_add_data_func (stack, &variants[i], test_as_stack);
        g_test_add_data_func (whole, &variants[i], test_variant);
        g_test_add_data_func (cut, &variants[i], test_truncated);
    }
    return fib_test_run ();
}
