#include "view/pyramid.h"

#include "base/parallel.h"
#include "base/stretch.h"

#define BAND_ROWS 64

struct FibPyramid {
    FibPlane *plane;
    double black, white;
    GMutex lock;
    GPtrArray *reduced; /* of FibPlane, from level 1 */
};

FibPyramid *
fib_pyramid_new (FibPlane *plane, double black, double white)
{
    FibPyramid *pyramid = g_atomic_rc_box_new (FibPyramid);

    *pyramid = (FibPyramid){ fib_plane_ref (plane), black, white,
                             .reduced = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_plane_unref) };
    g_mutex_init (&pyramid->lock);
    return pyramid;
}

FibPyramid *
fib_pyramid_ref (FibPyramid *pyramid)
{
    return g_atomic_rc_box_acquire (pyramid);
}

static void
clear (gpointer data)
{
    FibPyramid *pyramid = data;

    fib_plane_unref (pyramid->plane);
    g_ptr_array_unref (pyramid->reduced);
    g_mutex_clear (&pyramid->lock);
}

void
fib_pyramid_unref (FibPyramid *pyramid)
{
    g_atomic_rc_box_release_full (pyramid, clear);
}

FibRect
fib_pyramid_rect (const FibPyramid *pyramid, int level)
{
    return (FibRect){ 0, 0, fib_div_up (pyramid->plane->width, 1 << level),
                      fib_div_up (pyramid->plane->height, 1 << level) };
}

static FibPlane *
crop_made_level (const FibPyramid *pyramid, int level, FibRect part)
{
    return level == 0 ? fib_stretch (pyramid->plane, part, pyramid->black, pyramid->white)
                      : fib_plane_crop (pyramid->reduced->pdata[level - 1], part);
}

typedef struct {
    const FibPyramid *pyramid;
    FibPlane *next;
} Halving;

static void
halve_band (guint band, gpointer data)
{
    const Halving *job = data;
    int level = (int) job->pyramid->reduced->len, top = (int) band * BAND_ROWS;
    FibRect all = fib_pyramid_rect (job->pyramid, level);
    g_autoptr (FibPlane) finer = crop_made_level (
        job->pyramid, level, fib_rect_intersect (all, (FibRect){ 0, 2 * top, all.width, 2 * BAND_ROWS }));

    for (int y = 0; y < finer->height; y += 2) {
        const guint16 *upper = fib_plane_row (finer, y),
                      *lower = fib_plane_row (finer, MIN (y + 1, finer->height - 1));
        guint16 *row = fib_plane_row (job->next, top + y / 2);

        for (int x = 0; x < finer->width; x += 2) {
            int right = MIN (x + 1, finer->width - 1);
            row[x / 2] = (guint16) ((upper[x] + upper[right] + lower[x] + lower[right] + 2) / 4);
        }
    }
}

FibPlane *
fib_pyramid_crop (FibPyramid *pyramid, int level, FibRect part)
{
    G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&pyramid->lock);

    while ((int) pyramid->reduced->len < level) {
        FibRect size = fib_pyramid_rect (pyramid, (int) pyramid->reduced->len + 1);
        Halving job = { pyramid, fib_plane_new (FIB_PIXEL_U16, size.width, size.height) };

        fib_parallel_for (fib_div_up (size.height, BAND_ROWS), halve_band, &job, NULL);
        g_ptr_array_add (pyramid->reduced, job.next);
    }
    return crop_made_level (pyramid, level, part);
}
