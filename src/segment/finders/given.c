#include "segment/finders/given.h"

static const guint16 *
row_in_region (const FibMask *mask, FibRect region, int y)
{
    return (const guint16 *) fib_plane_row (mask->classes, region.y + y) + region.x;
}

gboolean
fib_mask_zero_is_wall (const FibMask *mask, FibRect region, const FibPlane *grey)
{
    double sums[2] = { 0 }, counts[2] = { 0 };

    for (int y = 0; mask->binary && y < region.height; y++) {
        const guint16 *classes = row_in_region (mask, region, y), *levels = fib_plane_row (grey, y);
        for (int x = 0; x < region.width; x++) {
            sums[classes[x]] += levels[x];
            counts[classes[x]]++;
        }
    }
    return sums[0] * counts[1] > sums[1] * counts[0];
}

FibSegmentation *
fib_segment_given (const FibMask *mask, FibRect region, gboolean zero_is_wall)
{
    g_autoptr (FibPlane) classes = fib_plane_new (FIB_PIXEL_U16, region.width, region.height);

    for (int y = 0; y < region.height; y++) {
        const guint16 *from = row_in_region (mask, region, y);
        guint16 *to = fib_plane_row (classes, y);
        for (int x = 0; x < region.width; x++)
            to[x] = from[x] ^ zero_is_wall;
    }

    FibSegmentation *segmentation = fib_segmentation_new (g_steal_pointer (&classes));
    segmentation->exact = TRUE;
    return segmentation;
}
