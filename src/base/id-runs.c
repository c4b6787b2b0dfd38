#include "base/id-runs.h"

#include "base/parallel.h"

/* The rows that are shared or made anew together. */
#define BAND_ROWS 32

typedef struct {
    int from, to;
    guint32 id;
} Run;

typedef struct {
    guint starts[BAND_ROWS + 1]; /* of each row's runs */
    Run runs[];
} Band;

struct FibIdRuns {
    FibPixelType type;
    int width, height;
    Band **bands; /* each reference counted */
};

static inline guint32
id_at (const void *row, gboolean narrow, int x)
{
    return narrow ? ((const guint8 *) row)[x] : ((const guint32 *) row)[x];
}

static Band *
encode_band (const FibPlane *ids, int top)
{
    g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (Run));
    gboolean narrow = ids->type == FIB_PIXEL_U8;
    Band head = { 0 };

    for (int y = 0; y < BAND_ROWS && top + y < ids->height; y++) {
        const void *row = fib_plane_row (ids, top + y);

        for (int from = 0, to = 0; from < ids->width; from = to) {
            guint32 id = id_at (row, narrow, from);

            while (to < ids->width && id_at (row, narrow, to) == id)
                to++;
            if (id)
                g_array_append_vals (runs, &(Run){ from, to, id }, 1);
        }
        head.starts[y + 1] = runs->len;
    }

    Band *band = g_atomic_rc_box_alloc (sizeof (Band) + runs->len * sizeof (Run));
    *band = head;
    for (guint i = 0; i < runs->len; i++)
        band->runs[i] = g_array_index (runs, Run, i);
    return band;
}

typedef struct {
    const FibPlane *ids;
    const FibIdRuns *before;
    FibRect changed;
    FibIdRuns *runs;
} Encoding;

static void
fill_band (guint index, gpointer data)
{
    const Encoding *job = data;
    FibRect rows = { 0, (int) index * BAND_ROWS, job->ids->width, BAND_ROWS };

    job->runs->bands[index] = job->before && fib_rect_is_empty (fib_rect_intersect (rows, job->changed))
                                  ? g_atomic_rc_box_acquire (job->before->bands[index])
                                  : encode_band (job->ids, rows.y);
}

FibIdRuns *
fib_id_runs_new (const FibPlane *ids, const FibIdRuns *before, FibRect changed)
{
    FibIdRuns *runs = g_atomic_rc_box_new (FibIdRuns);
    guint count = fib_div_up (ids->height, BAND_ROWS);

    g_assert (ids->type == FIB_PIXEL_U32 || ids->type == FIB_PIXEL_U8);
    *runs = (FibIdRuns){ ids->type, ids->width, ids->height, g_new (Band *, count) };
    fib_parallel_for (count, fill_band, &(Encoding){ ids, before, changed, runs }, NULL);
    return runs;
}

FibIdRuns *
fib_id_runs_ref (FibIdRuns *runs)
{
    return g_atomic_rc_box_acquire (runs);
}

static void
clear (gpointer data)
{
    FibIdRuns *runs = data;

    for (int i = 0; i < fib_div_up (runs->height, BAND_ROWS); i++)
        g_atomic_rc_box_release (runs->bands[i]);
    g_free (runs->bands);
}

void
fib_id_runs_unref (FibIdRuns *runs)
{
    g_atomic_rc_box_release_full (runs, clear);
}

FibRect
fib_id_runs_rect (const FibIdRuns *runs)
{
    return (FibRect){ 0, 0, runs->width, runs->height };
}

FibPlane *
fib_id_runs_plane (const FibIdRuns *runs)
{
    return fib_id_runs_crop (runs, 0, fib_id_runs_rect (runs));
}

FibPlane *
fib_id_runs_crop (const FibIdRuns *runs, int level, FibRect part)
{
    FibPlane *ids = fib_plane_new (runs->type, part.width, part.height);
    int step = 1 << level, middle = step / 2;

    for (int y = 0; y < part.height; y++) {
        int sampled = MIN ((part.y + y) * step + middle, runs->height - 1);
        const Band *band = runs->bands[sampled / BAND_ROWS];
        void *row = fib_plane_row (ids, y);

        for (guint i = band->starts[sampled % BAND_ROWS]; i < band->starts[sampled % BAND_ROWS + 1]; i++) {
            Run run = band->runs[i];
            int to = MIN (fib_div_up (run.to - middle, step) - part.x, part.width);

            for (int x = MAX (fib_div_up (run.from - middle, step) - part.x, 0); x < to; x++) {
                if (runs->type == FIB_PIXEL_U8)
                    ((guint8 *) row)[x] = run.id;
                else
                    ((guint32 *) row)[x] = run.id;
            }
        }
    }
    return ids;
}
