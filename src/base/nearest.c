#include "base/nearest.h"

/* For each pixel, the row of the nearest site in its column; far outside the plane if there is none. */
static int *
nearest_rows (const FibPlane *sites)
{
    int width = sites->width, none = -2 * (width + sites->height);
    int *rows = g_new0 (int, fib_plane_count (sites));

    for (int y = 0; y < sites->height; y++) {
        const guint8 *site = fib_plane_row (sites, y);
        int *row = rows + (gsize) y * width;
        for (int x = 0; x < width; x++)
            row[x] = site[x] ? y : y ? row[x - width] : none;
    }
    for (int y = sites->height - 2; y >= 0; y--) {
        int *row = rows + (gsize) y * width;
        for (int x = 0; x < width; x++)
            row[x] = ABS (row[x + width] - y) < y - row[x] ? row[x + width] : row[x];
    }
    return rows;
}

/* The squared distances along a row are the lower envelope of a parabola for each column. */
FibPlane *
fib_nearest (const FibPlane *sites)
{
    int width = sites->width;
    g_autofree int *rows = nearest_rows (sites), *columns = g_new0 (int, width);
    g_autofree double *starts = g_new0 (double, width), *heights = g_new0 (double, width);
    FibPlane *distances = fib_plane_new (FIB_PIXEL_F32, width, sites->height);

    for (int y = 0; y < sites->height; y++) {
        const int *row = rows + (gsize) y * width;
        float *to = fib_plane_row (distances, y);
        int count = 0;

        for (int x = 0; x < width; x++) {
            double height = (double) (row[x] - y) * (row[x] - y) + (double) x * x;

            while (count && height - heights[count - 1] <= 2 * starts[count - 1] * (x - columns[count - 1]))
                count--;
            starts[count] = count ? (height - heights[count - 1]) / (2 * (x - columns[count - 1])) : 0;
            heights[count] = height;
            columns[count++] = x;
        }
        for (int x = 0, k = 0; x < width; x++) {
            while (k + 1 < count && starts[k + 1] < x)
                k++;
            to[x] = sqrtf ((float) (heights[k] + (double) x * (x - 2 * columns[k])));
        }
    }
    return distances;
}

FibPlane *
fib_depths (const FibPlane *ids)
{
    int width = ids->width;
    g_autoptr (FibPlane) rims = fib_plane_new (FIB_PIXEL_U8, width, ids->height);

    for (int y = 0; y < ids->height; y++) {
        const guint32 *row = fib_plane_row (ids, y), *above = fib_plane_row (ids, MAX (0, y - 1)),
                      *below = fib_plane_row (ids, MIN (y + 1, ids->height - 1));
        guint8 *rim = fib_plane_row (rims, y);

        for (int x = 0; x < width; x++)
            rim[x] = row[x] != above[x] || row[x] != below[x] || row[x] != row[MAX (0, x - 1)] ||
                     row[x] != row[MIN (x + 1, width - 1)];
    }

    FibPlane *depths = fib_nearest (rims);
    for (gsize i = 0; i < fib_plane_count (depths); i++)
        ((float *) depths->pixels)[i] += 0.5F;
    return depths;
}
