#include "cli/work-image.h"

#define WHITE 65535

FibWorkImage *
fib_work_image_new (FibGpu *gpu, FibPlane *plane)
{
    FibWorkImage *work = g_new (FibWorkImage, 1);
    *work = (FibWorkImage){ .gpu = gpu, .plane = fib_plane_ref (plane) };
    return work;
}

void
fib_work_image_replace (FibWorkImage *work, FibImage *image)
{
    g_clear_pointer (&work->plane, fib_plane_unref);
    g_clear_pointer (&work->image, fib_image_unref);
    work->image = image;
}

void
fib_work_image_free (FibWorkImage *work)
{
    fib_work_image_replace (work, NULL);
    g_free (work);
}

/* Fits the finite values into 16 bits. The scale is a power of two and 0 falls on a level, so that whole
 * numbers come back unchanged whenever their range allows. */
static void
fit_levels (FibWorkImage *work, const FibPlane *plane)
{
    double least = INFINITY, greatest = -INFINITY;

    for (int y = 0; y < plane->height; y++) {
        for (int x = 0; x < plane->width; x++) {
            double value = fib_plane_get (plane, x, y);
            least = isfinite (value) && value < least ? value : least;
            greatest = isfinite (value) && value > greatest ? value : greatest;
        }
    }
    if (least > greatest)
        least = greatest = 0;

    double range = greatest > least ? greatest - least : ldexp (fabs (least), -16) + FLT_MIN;
    work->scale = exp2 (floor (log2 (WHITE / range)));
    work->offset = floor (least * work->scale) / work->scale;
}

static FibPlane *
to_levels (FibWorkImage *work, FibPlane *plane)
{
    work->type = plane->type;
    work->offset = 0;
    work->scale = plane->type == FIB_PIXEL_U8 ? WHITE / 255.0 : 1;
    if (plane->type == FIB_PIXEL_U16)
        return fib_plane_ref (plane);
    if (plane->type != FIB_PIXEL_U8)
        fit_levels (work, plane);

    /* Rounded down, so that no value passes a threshold that it does not reach. */
    FibPlane *levels = fib_plane_new (FIB_PIXEL_U16, plane->width, plane->height);
    for (int y = 0; y < plane->height; y++)
        for (int x = 0; x < plane->width; x++)
            fib_plane_set (levels, x, y, floor ((fib_plane_get (plane, x, y) - work->offset) * work->scale));
    return levels;
}

static FibPlane *
from_levels (const FibWorkImage *work, FibPlane *levels)
{
    if (work->type == FIB_PIXEL_U16)
        return fib_plane_ref (levels);

    FibPlane *plane = fib_plane_new (work->type, levels->width, levels->height);
    for (int y = 0; y < plane->height; y++)
        for (int x = 0; x < plane->width; x++)
            fib_plane_set (plane, x, y, work->offset + fib_plane_get (levels, x, y) / work->scale);
    return plane;
}

FibPlane *
fib_work_image_plane (const FibWorkImage *work)
{
    if (work->plane)
        return fib_plane_ref (work->plane);

    g_autoptr (FibPlane) plane = fib_image_download (work->gpu, work->image);
    return work->image->kind == FIB_IMAGE_GREY ? from_levels (work, plane) : g_steal_pointer (&plane);
}

static gboolean
is_kind (const FibWorkImage *work, FibImageKind kind)
{
    return work->image && work->image->kind == kind;
}

const FibImage *
fib_work_image_grey (FibWorkImage *work)
{
    if (!is_kind (work, FIB_IMAGE_GREY)) {
        g_autoptr (FibPlane) plane = fib_work_image_plane (work);
        g_autoptr (FibPlane) levels = to_levels (work, plane);
        fib_work_image_replace (work, fib_image_upload (work->gpu, FIB_IMAGE_GREY, levels));
    }
    return work->image;
}

const FibImage *
fib_work_image_mask (FibWorkImage *work)
{
    if (!is_kind (work, FIB_IMAGE_MASK)) {
        g_autoptr (FibPlane) plane = fib_work_image_plane (work);
        fib_work_image_replace (work, fib_image_upload (work->gpu, FIB_IMAGE_MASK, plane));
    }
    return work->image;
}

const FibImage *
fib_work_image_grey_or_mask (FibWorkImage *work)
{
    return is_kind (work, FIB_IMAGE_MASK) ? work->image : fib_work_image_grey (work);
}

int
fib_work_image_level (const FibWorkImage *work, double value)
{
    return (int) fmin (fmax (ceil ((value - work->offset) * work->scale), 0), WHITE + 1);
}
