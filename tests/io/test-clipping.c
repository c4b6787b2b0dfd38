#include "io/image-file.h"
#include "io/tiff-writer.h"
#include "support/harness.h"

#include <string.h>

#define SIDE 120

/* Through a file, as a user's image comes. The right third is bright: `clipped` of its 40 columns at `white`,
 * and the others below. */
static FibSource *
read_picture (FibPixelType type, double white, int clipped, gboolean noisy)
{
    g_autoptr (FibPlane) plane = fib_plane_new (type, SIDE, SIDE);
    g_autoptr (GRand) random = g_rand_new_with_seed (clipped);
    g_autofree char *path = fib_test_path ("picture.tif");

    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            double noise = noisy ? g_rand_double_range (random, -0.1, 0.1) : 0;
            double level = noise + (x < 80 ? 0.45 : 0.85);

            fib_plane_set (plane, x, y, white * (x >= SIDE - clipped ? 1 : level));
        }
    }
    /* A dead pixel must not make the resin count as bright. */
    if (noisy)
        fib_plane_set (plane, 0, 0, 0);
    g_assert_true (fib_tiff_write (path, plane, NULL));
    return fib_image_file_read (path, NULL, NULL);
}

static void
test_share_is_told (void)
{
    static const struct {
        FibPixelType type;
        double white;
    } depths[] = { { FIB_PIXEL_U8, 255 }, { FIB_PIXEL_U16, 4095 }, { FIB_PIXEL_U16, 65535 } };

    for (gsize i = 0; i < G_N_ELEMENTS (depths); i++) {
        g_autoptr (FibSource) little = read_picture (depths[i].type, depths[i].white, 8, TRUE);
        g_autoptr (FibSource) much = read_picture (depths[i].type, depths[i].white, 24, TRUE);

        g_assert_cmpuint (little->warnings->len, ==, 0);
        g_assert_cmpuint (much->warnings->len, ==, 1);
        g_assert_nonnull (strstr (much->warnings->pdata[0], "60 % are clipped"));
    }
}

static void
test_drawings_are_not_clipped (void)
{
    for (int clipped = 0; clipped <= SIDE; clipped += 20) {
        g_autoptr (FibSource) drawing = read_picture (FIB_PIXEL_U8, 255, clipped, FALSE);
        g_assert_cmpuint (drawing->warnings->len, ==, 0);
    }
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/clipping/share-is-told", test_share_is_told);
    g_test_add_func ("/clipping/drawings-are-not-clipped", test_drawings_are_not_clipped);
    return fib_test_run ();
}
