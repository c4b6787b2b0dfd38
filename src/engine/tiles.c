/* How a large image is divided, and loops over its parts. */

#include "engine/stages.h"

#include <glib/gi18n.h>

/* The stages and a picture take about 70 bytes a pixel, so one piece takes up to 1.2 GB. */
#define MOST_PIXELS_IN_ONE (4096.0 * 4096)
#define USUAL_SIDE 3072

static gboolean
is_one_field (int width, int height)
{
    return (double) width * height <= MOST_PIXELS_IN_ONE && MAX (width, height) <= FIB_LABEL_MAX_SIDE;
}

gboolean
fib_work_fits (const FibWork *work, int width, int height)
{
    return is_one_field (width, height) && (!work->tile_side || MAX (width, height) <= work->tile_side);
}

FibTiling
fib_work_fields (const FibWork *work)
{
    FibRect region = work->document->region;
    return fib_tiling (region.width, region.height,
                       is_one_field (region.width, region.height) ? FIB_LABEL_MAX_SIDE : USUAL_SIDE);
}

FibTiling
fib_work_tiles (const FibWork *work)
{
    FibRect region = work->document->region;
    return work->tile_side ? fib_tiling (region.width, region.height, work->tile_side)
                           : fib_work_fields (work);
}

gboolean
fib_work_stopped (const FibWork *work)
{
    return fib_gpu_failed (work->gpu) || g_cancellable_is_cancelled (work->cancellable);
}

void
fib_work_report (const FibWork *work, double share_of_stage)
{
    if (work->progress)
        work->progress (_ (fib_stage (work->stage)->label),
                        (work->stage + share_of_stage) / (work->last_stage + 1), work->progress_data);
}

gboolean
fib_work_goes_on (const FibWork *work, int index, FibTiling tiling)
{
    if (index == fib_tiling_count (tiling) || fib_work_stopped (work))
        return FALSE;
    if (index > 0)
        fib_work_report (work, (double) index / fib_tiling_count (tiling));
    return TRUE;
}
