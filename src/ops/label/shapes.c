/* Centroid, covariance and oriented box. The shaders reduce the contours to whole numbers for each region;
 * rounding begins only here. */

#include "ops/label/shapes.h"

#include "gpu/pass.h"

/* As in extents.comp. */
#define AXIS_UNIT 0x1p30
#define EXTENT_UNIT 0x1p16
#define EXTENT_ZERO 0x1p31

/* Variances that differ by less than this share of their sum differ by rounding, and give no major axis. */
#define LEAST_ANISOTROPY 1e-12

/* Over a region's pixels, of their columns and rows. With 2^14 pixels a side, each stays below 2^58. */
typedef struct {
    gint64 count, x, y, six_xx, xy, yy;
} Sums;

typedef struct {
    gint32 x, y;
} Axis;

/* How far the top corners of the runs reach from the image's origin, in four directions. */
typedef struct {
    guint32 along, across, against_along, against_across;
} Extents;

static gsize
words_of (int count, gsize size)
{
    return count * (size / sizeof (guint32));
}

/* The sums are first moved to a pixel at the centroid, in whole numbers, so that nothing large cancels. */
static void
set_moments (FibRegionShape *shape, const Sums *sums)
{
    gint64 column = sums->x / sums->count, row = sums->y / sums->count;
    gint64 x = sums->x - column * sums->count, y = sums->y - row * sums->count;
    gint64 xx = sums->six_xx / 6 - column * (sums->x + x), yy = sums->yy - row * (sums->y + y);
    gint64 xy = sums->xy - column * sums->y - row * x;
    double count = (double) sums->count;
    FibPoint mean = { (double) x / count, (double) y / count };

    shape->centroid = (FibPoint){ (double) column + mean.x + 0.5, (double) row + mean.y + 0.5 };
    shape->xx = (double) xx / count - mean.x * mean.x;
    shape->xy = (double) xy / count - mean.x * mean.y;
    shape->yy = (double) yy / count - mean.y * mean.y;
}

static double
major_angle (const FibRegionShape *shape)
{
    double noise = LEAST_ANISOTROPY * (shape->xx + shape->yy);
    double skew = fabs (shape->xy) > noise ? -2 * shape->xy : 0;
    double excess = fabs (shape->xx - shape->yy) > noise ? shape->xx - shape->yy : 0;
    double angle = atan2 (skew, excess) / 2;

    return angle < 0 ? angle + G_PI : angle;
}

static void
set_box (FibRegionShape *shape, Axis axis, Extents extents)
{
    FibPoint along = { axis.x / AXIS_UNIT, axis.y / AXIS_UNIT }, across = { -along.y, along.x };
    double middle_along = ((double) extents.along - extents.against_along) / (2 * EXTENT_UNIT);
    double middle_across = ((double) extents.across - extents.against_across) / (2 * EXTENT_UNIT);

    /* The bottom corners lie one pixel below the top ones. */
    shape->box_centre =
        fib_point_step (fib_point_step ((FibPoint){ 0, 0.5 }, along, middle_along), across, middle_across);
    shape->box_length =
        ((double) extents.along + extents.against_along - 2 * EXTENT_ZERO) / EXTENT_UNIT + fabs (along.y);
    shape->box_width =
        ((double) extents.across + extents.against_across - 2 * EXTENT_ZERO) / EXTENT_UNIT + fabs (across.y);
}

static FibRegionShape *
measure_moments (FibGpu *gpu, FibPass pass, int count)
{
    gsize words = words_of (count, sizeof (Sums));
    g_autoptr (FibTexture) list = fib_list_new_zeros (gpu, FIB_TEXEL_R32UI, words);

    pass.shader = "label/moments.comp";
    pass.textures[3] = list;
    fib_gpu_run (gpu, &pass);

    G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);
    g_autofree Sums *sums = fib_list_download (gpu, list, words);
    if (!sums)
        return NULL;

    FibRegionShape *shapes = g_new (FibRegionShape, count);
    for (int i = 0; i < count; i++) {
        set_moments (&shapes[i], &sums[i]);
        shapes[i].box_angle = major_angle (&shapes[i]);
    }
    return shapes;
}

static gboolean
measure_boxes (FibGpu *gpu, FibPass pass, FibRegionShape *shapes, int count)
{
    gsize words = words_of (count, sizeof (Extents));
    g_autofree Axis *axes = g_new (Axis, count);

    for (int i = 0; i < count; i++)
        axes[i] = (Axis){ (gint32) lround (AXIS_UNIT * cos (shapes[i].box_angle)),
                          (gint32) lround (-AXIS_UNIT * sin (shapes[i].box_angle)) };

    g_autoptr (FibTexture) axis_list = fib_list_upload (gpu, FIB_TEXEL_RG32UI, count, axes);
    g_autoptr (FibTexture) list = fib_list_new_zeros (gpu, FIB_TEXEL_R32UI, words);
    pass.shader = "label/extents.comp";
    pass.textures[3] = axis_list;
    pass.textures[4] = list;
    fib_gpu_run (gpu, &pass);

    g_autofree Extents *extents = fib_list_download (gpu, list, words);
    for (int i = 0; extents && i < count; i++)
        set_box (&shapes[i], axes[i], extents[i]);
    return extents != NULL;
}

FibRegionShape *
fib_shapes_measure (FibGpu *gpu, const FibTexture *links, const FibSubset *splitters,
                    const FibTexture *run_labels, int count)
{
    FibPass over_segments = { .textures = { links, splitters->members, run_labels },
                              .width = splitters->count,
                              .height = 1 };
    g_autofree FibRegionShape *shapes = measure_moments (gpu, over_segments, count);

    return shapes && measure_boxes (gpu, over_segments, shapes, count) ? g_steal_pointer (&shapes) : NULL;
}
