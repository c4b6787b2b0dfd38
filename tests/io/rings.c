#include "io/rings.h"

#include "support/harness.h"

#include <string.h>

int
rings_nearest (Rings rings, int x, int y, double *distance)
{
    int nearest = 0;

    *distance = INFINITY;
    for (int i = 0; i < RINGS_COUNT; i++) {
        int row = i / 3;
        double own = hypot (x + 0.5 - (30 + i % 3 * rings.pitch), y + 0.5 - (32 + row * 66));

        nearest = own < *distance ? i + 1 : nearest;
        *distance = MIN (own, *distance);
    }
    return nearest;
}

static double
cover_within (double radius, double distance)
{
    return radius > 0 ? erfc ((distance - radius) / 1.2) / 2 : 0;
}

FibPlane *
rings_image (Rings rings, double resin, double wall, double noise, guint32 seed)
{
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    FibPlane *plane = fib_plane_new (FIB_PIXEL_U8, RINGS_WIDTH, RINGS_HEIGHT);

    for (int y = 0; y < RINGS_HEIGHT; y++) {
        for (int x = 0; x < RINGS_WIDTH; x++) {
            double distance = 0;

            rings_nearest (rings, x, y, &distance);
            fib_plane_set (plane, x, y,
                           resin +
                               (wall - resin) * (cover_within (rings.outer, distance) -
                                                 cover_within (rings.inner, distance)) +
                               noise * (2 * g_rand_double (random) - 1));
        }
    }
    return plane;
}

void
rings_write_page (TIFF *tiff, FibPlane *const *planes, int count, int photometric)
{
    gsize size = fib_pixel_type_size (planes[0]->type), pixels = fib_plane_count (planes[0]);
    g_autofree guint8 *bytes = g_malloc (pixels * count * size);

    TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, planes[0]->width);
    TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, planes[0]->height);
    TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, (int) (8 * size));
    TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, count);
    TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, photometric);
    if (planes[0]->type == FIB_PIXEL_F32)
        TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
    for (gsize i = 0; i < pixels * count; i++)
        memcpy (bytes + i * size, (const guint8 *) planes[i % count]->pixels + i / count * size, size);
    g_assert_cmpint (TIFFWriteEncodedStrip (tiff, 0, bytes, (tmsize_t) (pixels * count * size)), >, 0);
    g_assert_true (TIFFWriteDirectory (tiff));
}

char *
rings_write (const char *name, FibPlane *const *planes, int count, int photometric)
{
    char *path = fib_test_path (name);
    TIFF *tiff = TIFFOpen (path, "w");

    rings_write_page (tiff, planes, count, photometric);
    TIFFClose (tiff);
    return path;
}
