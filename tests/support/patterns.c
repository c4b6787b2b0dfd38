#include "support/patterns.h"

/* A number from 0 up to 1 that depends on all three arguments. */
static double
scatter (int x, int y, guint32 seed)
{
    guint64 bits = ((guint64) y << 32 | (guint32) x) + (seed + 1ULL) * 0x9e3779b97f4a7c15ULL;

    for (int i = 0; i < 3; i++)
        bits = (bits ^ bits >> 31) * 0xd6e8feb86659fd93ULL;
    return (double) (bits >> 32) / 4294967296.0;
}

/* Interpolates between scattered values that lie `size` pixels apart. */
static double
hill_height (int x, int y, int size, guint32 seed)
{
    int i = x / size, j = y / size;
    double u = (double) (x % size) / size, v = (double) (y % size) / size;

    return (1 - v) * ((1 - u) * scatter (i, j, seed) + u * scatter (i + 1, j, seed)) +
           v * ((1 - u) * scatter (i, j + 1, seed) + u * scatter (i + 1, j + 1, seed));
}

FibPlane *
fib_pattern_noise (int width, int height, double density, guint32 seed)
{
    FibPlane *plane = fib_plane_new (FIB_PIXEL_U8, width, height);

    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            fib_plane_set (plane, x, y, scatter (x, y, seed) < density ? 255 : 0);
    return plane;
}

FibPlane *
fib_pattern_grey_noise (int width, int height, int levels, guint32 seed)
{
    FibPlane *plane = fib_plane_new (FIB_PIXEL_U16, width, height);

    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            fib_plane_set (plane, x, y, floor (scatter (x, y, seed) * levels) * 65535 / (levels - 1));
    return plane;
}

FibPlane *
fib_pattern_hills (int width, int height, int size, guint32 seed)
{
    FibPlane *plane = fib_plane_new (FIB_PIXEL_U16, width, height);

    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            fib_plane_set (plane, x, y, 65535 * hill_height (x, y, size, seed));
    return plane;
}

FibPlane *
fib_pattern_blobs (int width, int height, int size, guint32 seed)
{
    FibPlane *plane = fib_plane_new (FIB_PIXEL_U8, width, height);

    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            fib_plane_set (plane, x, y, hill_height (x, y, size, seed) >= 0.5 ? 255 : 0);
    return plane;
}

FibPlane *
fib_pattern_rings (int width, int height, int thickness)
{
    FibPlane *plane = fib_plane_new (FIB_PIXEL_U8, width, height);

    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int across = MIN (x, width - 1 - x), down = MIN (y, height - 1 - y);
            fib_plane_set (plane, x, y, MIN (across, down) / thickness % 2 ? 0 : 255);
        }
    }
    return plane;
}

static gboolean
is_drawn (const FibPlane *plane, int x, int y)
{
    return fib_rect_contains (fib_plane_rect (plane), x, y) && fib_plane_get (plane, x, y) != 0;
}

FibPlane *
fib_pattern_spiral (int width, int height)
{
    FibPlane *plane = fib_plane_new (FIB_PIXEL_U8, width, height);
    int x = 0, y = 0, dx = width > 1, dy = !dx, steps = 0;

    fib_plane_set (plane, 0, 0, 255);
    do {
        for (steps = 0; fib_rect_contains (fib_plane_rect (plane), x + dx, y + dy) &&
                        !is_drawn (plane, x + 2 * dx, y + 2 * dy);
             steps++) {
            x += dx;
            y += dy;
            fib_plane_set (plane, x, y, 255);
        }
        int turned = -dy;
        dy = dx;
        dx = turned;
    } while (steps >= 2); /* after a shorter side, the next would touch the one before */
    return plane;
}

FibPlane *
fib_pattern_classes (int width, int height, int classes, int size, guint32 seed)
{
    FibPlane *plane = fib_plane_new (FIB_PIXEL_U16, width, height);

    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            /* Squares, bent by two sets of hills. */
            int i = (int) ((double) x / size + hill_height (x, y, size, seed + 1));
            int j = (int) ((double) y / size + hill_height (x, y, size, seed + 2));
            fib_plane_set (plane, x, y, floor (scatter (i, j, seed) * (classes + 1)));
        }
    }
    return plane;
}
