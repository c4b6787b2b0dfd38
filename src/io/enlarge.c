#include "io/enlarge.h"

#include "base/parallel.h"

#define TAPS 4

typedef struct {
    int count;
    int at[TAPS];
    double weights[TAPS];
} Taps;

/* Catmull and Rom's, for the pixel `index` of `count` along a side that has `own_count`. */
static Taps
taps_for (int index, int count, int own_count, FibEnlarging how)
{
    double place = (index + 0.5) * own_count / count;

    if (how == FIB_ENLARGE_LABELS || count == own_count)
        return (Taps){ 1, { (int) place }, { 1 } };

    int left = (int) floor (place - 0.5);
    double t = place - 0.5 - left, u = 1 - t;
    Taps taps = { TAPS, .weights = { -t * u * u / 2, 1 + t * t * (1.5 * t - 2.5), 1 + u * u * (1.5 * u - 2.5),
                                     -u * t * t / 2 } };
    for (int i = 0; i < TAPS; i++)
        taps.at[i] = CLAMP (left - 1 + i, 0, own_count - 1);
    return taps;
}

typedef struct {
    const FibPlane *from;
    FibPlane *to;
    FibEnlarging how;
} Job;

static void
fill_row (guint y, gpointer data)
{
    const Job *job = data;
    Taps down = taps_for ((int) y, job->to->height, job->from->height, job->how);

    for (int x = 0; x < job->to->width; x++) {
        Taps across = taps_for (x, job->to->width, job->from->width, job->how);
        double sum = 0;

        for (int j = 0; j < down.count; j++)
            for (int i = 0; i < across.count; i++)
                sum +=
                    down.weights[j] * across.weights[i] * fib_plane_get (job->from, across.at[i], down.at[j]);
        fib_plane_set (job->to, x, (int) y, sum);
    }
}

FibPlane *
fib_enlarge (const FibPlane *plane, int width, int height, FibEnlarging how, GError **error)
{
    FibPlane *resampled = fib_plane_try_new (plane->type, width, height, error);

    if (resampled)
        fib_parallel_for (height, fill_row, &(Job){ plane, resampled, how }, NULL);
    return resampled;
}
