#include "measure/edge.h"

#include "base/least-squares.h"
#include "base/parallel.h"

#include <math.h>

/* A rim much thinner than the blur looks exactly like a thicker wall, and a very deep one like a brighter
 * wall, so only depths between these multiples of the blur, and of a pixel or more, are tried. */
static const double glow_depths[] = { 0.6, 0.8, 1.1, 1.5, 2.1, 3 };

/* A rim is believed when it is this high and leaves under this share of the misfit without it. */
#define LEAST_GLOW 0.04
#define GLOW_A_NOISE 0.6 /* faces that were found in noise show a faint false rim */
#define GLOW_MISFIT 0.35
#define MOST_GLOW 1.5
/* A profile that stops nearer the face than this many blurs shows a plain step and no more. */
#define LEAST_DEPTH_BLURS 3
#define SEARCH_ROUNDS 40

enum {
    RESIN,
    STEP,
    RINGING,
    RIM,
    TERMS
};

static double
step (double x)
{
    return 0.5 * erfc (-x / G_SQRT2);
}

/* Half a bell curve inside the face, blurred. */
static double
rim (double depth, double blur, double reach)
{
    double both = hypot (blur, reach);
    return reach / both * exp (-depth * depth / (2 * both * both)) * step (depth * reach / (blur * both));
}

void
fib_edge_init (FibEdge *edge, double blur_px, double glow, double glow_px)
{
    *edge = (FibEdge){ blur_px, glow, glow_px, 4 * hypot (blur_px, glow_px) };
    for (int i = 0; i <= FIB_EDGE_TABLE; i++) {
        double depth = (2.0 * i / FIB_EDGE_TABLE - 1) * edge->reach_px;
        edge->table[i] = (float) (step (depth / blur_px) + glow * rim (depth, blur_px, glow_px));
    }
}

typedef struct {
    const double *levels;
    int count;
    double first_px, step_px;
    gboolean deep;
} Profile;

typedef struct {
    double blur, shift, glow_depth; /* a depth of 0 is no rim */
    double terms[TERMS], misfit;
} Fit;

static double
glow_px (const Fit *fit)
{
    return MAX (1, fit->glow_depth * fit->blur);
}

/* The ringing term takes up sharpening and blurs that are not Gaussian. Those act alike on both sides of
 * the face and so do not move it, but would pass for a rim. */
static Fit
solve (const Profile *profile, Fit fit)
{
    FibLeastSquares system = fib_least_squares_start (fit.glow_depth > 0 ? TERMS
                                                      : profile->deep    ? RIM
                                                                         : RINGING);

    for (int i = 0; i < profile->count; i++) {
        double depth = profile->first_px + i * profile->step_px - fit.shift, x = depth / fit.blur;
        double basis[TERMS] = { 1, step (x), x * (x * x - 3) * exp (-x * x / 2),
                                rim (depth, fit.blur, glow_px (&fit)) };
        fib_least_squares_add (&system, basis, profile->levels[i] - profile->levels[0], 1);
    }
    fit.misfit = fib_least_squares_solve (&system, fit.terms);
    if (!(fit.terms[STEP] > 0) || fit.terms[RIM] < 0 || fit.terms[RIM] > MOST_GLOW * fit.terms[STEP])
        fit.misfit = INFINITY;
    return fit;
}

/* A pattern search over blur and shift, which are all that is not linear. */
static Fit
search (const Profile *profile, Fit best)
{
    double stride = 0.2 * best.blur;

    best = solve (profile, best);
    for (int round = 0; round < SEARCH_ROUNDS; round++) {
        Fit from = best;
        for (int move = 0; move < 9; move++) {
            int wider = move % 3 - 1, deeper = move / 3 - 1;
            Fit trial = { from.blur + wider * stride, from.shift + deeper * stride, from.glow_depth };
            if (trial.blur < profile->step_px || (wider == 0 && deeper == 0))
                continue;
            trial = solve (profile, trial);
            if (trial.misfit < best.misfit)
                best = trial;
        }
        if (!(best.misfit < from.misfit))
            stride /= 2;
        if (stride < 1e-3)
            break;
    }
    return best;
}

typedef struct {
    const Profile *profile;
    const Fit *plain;
    Fit fits[G_N_ELEMENTS (glow_depths)];
} Rims;

static void
search_rim (guint index, gpointer data)
{
    Rims *rims = data;
    rims->fits[index] =
        search (rims->profile, (Fit){ rims->plain->blur, rims->plain->shift, glow_depths[index] });
}

void
fib_edge_fit (FibEdge *edge, const double *levels, int count, double first_px, double step_px, double noise)
{
    Profile profile = { levels, count, first_px, step_px,
                        first_px + count * step_px > LEAST_DEPTH_BLURS * edge->blur_px };
    Fit plain = search (&profile, (Fit){ edge->blur_px });
    if (!isfinite (plain.misfit))
        return;

    Fit best = plain;
    Rims rims = { &profile, &plain };
    guint depths = profile.deep ? G_N_ELEMENTS (glow_depths) : 0;

    fib_parallel_for (depths, search_rim, &rims, NULL);
    for (guint i = 0; i < depths; i++)
        if (rims.fits[i].misfit < best.misfit)
            best = rims.fits[i];
    if (best.misfit > GLOW_MISFIT * plain.misfit ||
        best.terms[RIM] < (LEAST_GLOW + GLOW_A_NOISE * noise) * best.terms[STEP])
        best = plain;
    fib_edge_init (edge, best.blur, best.terms[RIM] / best.terms[STEP], glow_px (&best));
}
