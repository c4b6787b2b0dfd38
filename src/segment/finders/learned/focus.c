/* Finds how large the fibres are by trying the network on a small window at zooms a doubling apart. */

#include "segment/finders/learned/focus.h"

#include "base/parallel.h"

#define TRIAL_SIDE 192
/* Trials run from this zoom down, until the whole region is no larger than so many of the network's fibres.
 */
#define MOST_TRIAL_ZOOM 4.0
#define LEAST_TRIAL_FIBRES 1.3
#define MOST_TRIALS 9
/* An image in which no trial sees anything is taken to be no more than so many fibres across. */
#define EMPTY_FIBRES 25

/* Enlarging shows nothing new, so it is held to this, and to a picture that takes no more than a gigabyte. */
#define MOST_ZOOM 6.0
#define MOST_ENLARGED_PIXELS 48e6

/* The whole is looked at again if its fibres are this many times off the size that the trial gave. */
#define MOST_MISS 1.25

/* A trial scores by how far its fibres are surer than this, and by the root of the share that they cover: a
 * lattice of small things can pass for a honeycomb that covers all. It scores less with only a few fibres,
 * and with walls that the grey does not show. */
#define SCORING_SURENESS 0.7
#define FEW_FIBRES 2.0
#define EDGELESS_WORTH 0.3
/* Enlarged, the grain of the resin or of the noise can score this much. */
#define GRAIN_SCORE 0.03

/* A taught model has seen one size, and may take the grain of the resin for fibres at another. So it keeps
 * its zoom unless another trial scores more than this, though every doubling away counts against it, and
 * gives fibres that are larger, or so many times smaller. */
#define TAUGHT_SCORE 0.01
#define MOST_TAUGHT_MISS 1.6

/* Where the network is less sure than this, it looks in all ways, as far as so many pixels allow. */
#define PLAIN_SURENESS 0.955
#define LOOKING_PIXELS 4e6

/* The share of one kind among the fibres from which it is plain. */
#define PLAIN_KIND 0.9

/* If this share is solid, the network is told so, which settles the few in which it would see a lumen. */
#define MOSTLY_SOLID 0.7

/* A window is chosen among so many along each side, by a sketch of so many pixels for each. */
#define WINDOWS 5
#define SKETCH_SIDE 24

typedef struct {
    const FibSubject *subject;
    double zoom;
    double score, fibre_px, solid; /* the diameter is in the image's pixels */
} Trial;

static double
detail_in (const FibSubject *subject, FibRect bounds, FibRect window)
{
    double detail = 0, step_x = (double) subject->region.width / bounds.width,
           step_y = (double) subject->region.height / bounds.height;
    double before = 0;

    for (int i = 0; i < SKETCH_SIDE * SKETCH_SIDE; i++) {
        int column = i % SKETCH_SIDE, row = i / SKETCH_SIDE;
        double x = (window.x + (column + 0.5) * window.width / SKETCH_SIDE) * step_x;
        double y = (window.y + (row + 0.5) * window.height / SKETCH_SIDE) * step_y;
        double level =
            fib_plane_get (subject->grey, subject->region.x + (int) x, subject->region.y + (int) y);

        detail += column ? fabs (level - before) : 0;
        before = level;
    }
    return detail;
}

/* The one with the most detail, since fibres may be few. */
static FibRect
choose_window (const FibSubject *subject, double zoom)
{
    FibRect bounds = fib_view_bounds (subject, zoom), best = { 0 };
    int width = MIN (bounds.width, TRIAL_SIDE), height = MIN (bounds.height, TRIAL_SIDE);
    double most = -1;

    for (int i = 0; i < WINDOWS * WINDOWS; i++) {
        FibRect window = { (bounds.width - width) * (2 * (i % WINDOWS) + 1) / (2 * WINDOWS),
                           (bounds.height - height) * (2 * (i / WINDOWS) + 1) / (2 * WINDOWS), width,
                           height };
        double detail = detail_in (subject, bounds, window);

        if (detail > most) {
            most = detail;
            best = window;
        }
    }
    return best;
}

static double
score (const FibSight *sight)
{
    double area = 0, all = 1, count = 0;

    for (guint32 id = 1; id <= sight->count; id++) {
        const FibSighting *sighting = &sight->sightings[id];
        all += sighting->suspect ? 0 : sighting->area;
        if (sighting->sureness < SCORING_SURENESS)
            continue;

        double doublings = log2 (sqrt (4 / G_PI * sighting->area) / FIB_NETWORK_FIBRE_PX);
        double worth = pow ((sighting->sureness - SCORING_SURENESS) / (1 - SCORING_SURENESS), 2) /
                       (1 + pow (doublings, 4));
        area += worth * sighting->area;
        count += worth;
    }
    return area / sqrt (all * (double) fib_view_count (sight->view)) * count / (count + FEW_FIBRES) *
           (EDGELESS_WORTH + fabs (sight->brightness));
}

static void
run_trial (guint index, gpointer trials)
{
    Trial *trial = (Trial *) trials + index;
    const FibSubject *subject = trial->subject;
    g_autoptr (FibSight) sight =
        fib_sight_new (fib_view_new (subject, trial->zoom, choose_window (subject, trial->zoom)), subject);

    trial->score = score (sight);
    if (trial->zoom > 1 && trial->score < GRAIN_SCORE)
        trial->score = 0;
    trial->fibre_px = (sight->fibres ? sight->fibre_px : FIB_NETWORK_FIBRE_PX) / trial->zoom;
    trial->solid = sight->solid;
    if (subject->model->fibre_px > 0)
        trial->score /= 1 + pow (log2 (trial->fibre_px / subject->model->fibre_px), 2);
    g_debug ("Zoom %.3f: %u fibres of %.1f px, sure %.3f, solid %.2f, bright %.2f, score %.4f", trial->zoom,
             sight->fibres, trial->fibre_px, sight->sureness, sight->solid, sight->brightness, trial->score);
}

static double
zoom_for (const FibSubject *subject, double fibre_px)
{
    double roomy = sqrt (MOST_ENLARGED_PIXELS / subject->region.width / subject->region.height);
    double taught_px = subject->model->fibre_px;

    if (taught_px > 0 && fibre_px < taught_px && taught_px < MOST_TAUGHT_MISS * fibre_px)
        fibre_px = taught_px;
    return MIN (FIB_NETWORK_FIBRE_PX / fibre_px, CLAMP (roomy, 1, MOST_ZOOM));
}

static Trial
best_trial (const FibSubject *subject)
{
    double side = MAX (subject->region.width, subject->region.height), taught_px = subject->model->fibre_px;
    Trial trials[MOST_TRIALS], best = { .score = taught_px > 0 ? TAUGHT_SCORE : 0,
                                        .fibre_px = taught_px > 0 ? taught_px : FIB_NETWORK_FIBRE_PX };
    double zoom = MOST_TRIAL_ZOOM;
    guint count = 0;

    if (taught_px > 0)
        zoom = ldexp (FIB_NETWORK_FIBRE_PX / taught_px,
                      (int) floor (log2 (zoom * taught_px / FIB_NETWORK_FIBRE_PX)));
    do {
        trials[count++] = (Trial){ subject, zoom };
        zoom /= 2;
    } while (count < MOST_TRIALS && side * zoom > LEAST_TRIAL_FIBRES * FIB_NETWORK_FIBRE_PX);
    fib_parallel_for (count, run_trial, trials, subject->cancellable);
    for (guint i = 0; i < count; i++)
        if (trials[i].score > best.score)
            best = trials[i];
    /* Where none finds anything, a large image is not worth looking at pixel by pixel. */
    if (best.score == 0)
        best.fibre_px = MAX (best.fibre_px, side / EMPTY_FIBRES);
    return best;
}

static FibSight *
glance (const FibSubject *subject, double zoom)
{
    return fib_sight_new (fib_view_new (subject, zoom, fib_view_bounds (subject, zoom)), subject);
}

/* Takes the sight over. */
static FibSight *
look_closer (const FibSubject *subject, FibSight *sight)
{
    int looks = (int) MIN (FIB_MOST_LOOKS, LOOKING_PIXELS / (double) fib_view_count (sight->view));

    if (looks < 2 || sight->sureness >= PLAIN_SURENESS || sight->count == 0 || fib_sight_is_like_pulp (sight))
        return sight;

    FibView *view = g_steal_pointer (&sight->view);
    fib_sight_free (sight);
    while (view->looks < looks)
        fib_view_look_again (view, subject);
    return fib_sight_new (view, subject);
}

FibSight *
fib_focus (FibSubject *subject, gboolean *misfit)
{
    FibSubject quiet = *subject;

    quiet.progress = NULL;
    Trial trial = best_trial (&quiet);
    double zoom = zoom_for (subject, trial.fibre_px);

    *misfit = FALSE;
    if (subject->hints.hollow) {
        quiet.hints.hollow = 0;
        Trial open = best_trial (&quiet);
        *misfit = open.score > (subject->hints.hollow > 0 ? GRAIN_SCORE : trial.score) &&
                  (subject->hints.hollow > 0 ? open.solid : 1 - open.solid) >= PLAIN_KIND;
    } else if (trial.solid >= MOSTLY_SOLID) {
        subject->hints.hollow = -1;
    }

    FibSight *sight = glance (subject, zoom);
    double better = sight->fibres ? zoom_for (subject, sight->fibre_px / zoom) : zoom;
    if (MAX (better / zoom, zoom / better) > MOST_MISS) {
        fib_sight_free (sight);
        sight = glance (subject, better);
    }
    g_debug ("Chose %.3f: %u fibres of %.1f px, sure %.3f, solid %.2f, touching %.3f, bright %.2f",
             (double) sight->view->full_width / subject->region.width, sight->fibres, sight->fibre_px,
             sight->sureness, sight->solid, sight->touching, sight->brightness);
    return look_closer (subject, sight);
}
