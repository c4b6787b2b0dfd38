#include "base/resample.h"

#include <string.h>

/* The old pixels that make up each new one along an axis: `span` shares from `first` on. */
typedef struct {
    int *first;
    float *shares;
    int span;
} Taps;

static void
clear_taps (Taps *taps)
{
    g_free (taps->first);
    g_free (taps->shares);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Taps, clear_taps)

/* A box at least one old pixel wide: at that width, its overlaps are those of linear interpolation. */
static Taps
find_taps (int old_size, int new_size, int from, int count)
{
    double step = (double) old_size / new_size, box = MAX (1, step);
    int span = MIN (old_size, (int) ceil (box) + 1);
    Taps taps = { g_new0 (int, count), g_new0 (float, (gsize) count *span), span };

    for (int i = 0; i < count; i++) {
        double start = CLAMP ((from + i + 0.5) * step - box / 2, 0, old_size - box);

        taps.first[i] = MIN ((int) start, old_size - span);
        for (int k = 0; k < span; k++) {
            double overlap = MIN (start + box, taps.first[i] + k + 1) - MAX (start, taps.first[i] + k);
            taps.shares[(gsize) i * span + k] = (float) (MAX (0, overlap) / box);
        }
    }
    return taps;
}

#define ADD_ROW(type)                                                                                        \
    for (int i = 0; i < count; i++)                                                                          \
    sums[i] += share * (float) ((const type *) row)[x + i]

static void
add_row (const FibPlane *plane, int x, int y, int count, float share, float *restrict sums)
{
    const void *row = fib_plane_row (plane, y);

    if (plane->type == FIB_PIXEL_U8)
        ADD_ROW (guint8);
    else if (plane->type == FIB_PIXEL_U16)
        ADD_ROW (guint16);
    else if (plane->type == FIB_PIXEL_U32)
        ADD_ROW (guint32);
    else
        ADD_ROW (float);
}

FibPlane *
fib_resample_window (const FibPlane *plane, FibRect part, int width, int height, FibRect window)
{
    g_auto (Taps) across = find_taps (part.width, width, window.x, window.width);
    g_auto (Taps) down = find_taps (part.height, height, window.y, window.height);
    int left = across.first[0], count = across.first[window.width - 1] + across.span - left;
    g_autofree float *sums = g_new (float, count);
    FibPlane *made = fib_plane_new (FIB_PIXEL_F32, window.width, window.height);

    for (int y = 0; y < window.height; y++) {
        float *to = fib_plane_row (made, y);

        memset (sums, 0, count * sizeof (float));
        for (int k = 0; k < down.span; k++)
            add_row (plane, part.x + left, part.y + down.first[y] + k, count,
                     down.shares[(gsize) y * down.span + k], sums);
        for (int x = 0; x < window.width; x++) {
            const float *from = sums + across.first[x] - left,
                        *shares = across.shares + (gsize) x * across.span;
            float sum = 0;

            for (int k = 0; k < across.span; k++)
                sum += shares[k] * from[k];
            to[x] = sum;
        }
    }
    return made;
}

FibPlane *
fib_resample (const FibPlane *plane, FibRect part, int width, int height)
{
    return fib_resample_window (plane, part, width, height, (FibRect){ 0, 0, width, height });
}

void
fib_blur (FibPlane *plane, double sigma_px)
{
    int reach = (int) ceil (2.5 * sigma_px), width = plane->width;

    if (reach < 1)
        return;

    g_autoptr (FibPlane) old = fib_plane_crop (plane, fib_plane_rect (plane));
    g_autofree float *shares = g_new0 (float, 2 * reach + 1), *padded = g_new0 (float, width + 2 * reach);
    float total = 0;

    for (int k = -reach; k <= reach; k++)
        total += shares[k + reach] = (float) exp (-k * k / (2 * sigma_px * sigma_px));
    for (int y = 0; y < plane->height; y++) {
        float *restrict to = fib_plane_row (plane, y);

        memset (padded + reach, 0, width * sizeof (float));
        for (int k = -reach; k <= reach; k++)
            add_row (old, 0, CLAMP (y + k, 0, plane->height - 1), width, shares[k + reach] / total,
                     padded + reach);
        for (int k = 0; k < reach; k++) {
            padded[k] = padded[reach];
            padded[width + reach + k] = padded[width + reach - 1];
        }
        memset (to, 0, width * sizeof (float));
        for (int k = 0; k <= 2 * reach; k++) {
            float share = shares[k] / total;
            for (int x = 0; x < width; x++)
                to[x] += share * padded[x + k];
        }
    }
}
