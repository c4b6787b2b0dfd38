#include "segment/grey/shading.h"

#include "base/least-squares.h"
#include "base/sample.h"

#define ROUNDS 4
#define SPLIT_ROUNDS 5
/* Many samples of a wall fall on its blurred edges, so its level is this far up among them. */
#define WALL_QUANTILE 0.6
/* A sample counts as resin or as wall within these shares of the contrast. */
#define RESIN_BAND 0.25
#define WALL_BAND 0.35
/* Every term but the constant is held back with the weight of this many samples. Walls are few and each
 * has a brightness of its own, so their surface needs more. */
#define FLOOR_RESTRAINT 0.2
#define SPAN_RESTRAINT 6

enum {
    QUADRATIC = 6,
    CUBIC = 10
};

static const struct {
    int x, y;
} powers[CUBIC] = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 2, 0 }, { 1, 1 },
                    { 0, 2 }, { 3, 0 }, { 2, 1 }, { 1, 2 }, { 0, 3 } };

double
fib_surface_at (const FibSurface *surface, const FibSpot *spot)
{
    double sum = 0;
    for (int j = 3; j >= 0; j--) {
        const float *c = surface->terms[j];
        sum = sum * spot->y + c[0] + spot->x * (c[1] + spot->x * (c[2] + spot->x * c[3]));
    }
    return sum;
}

/* Adds to `surface` the polynomial that best fits the residuals, leaving out those that are NAN. */
static void
refine (FibSurface *surface, int terms, double restraint, const FibSpot *spots, const double *residuals,
        guint count)
{
    FibLeastSquares system = fib_least_squares_start (terms);
    double change[CUBIC] = { 0 };

    for (guint n = 0; n < count; n++) {
        double x = spots[n].x, y = spots[n].y, basis[CUBIC];
        double xs[] = { 1, x, x * x, x * x * x }, ys[] = { 1, y, y * y, y * y * y };
        if (isnan (residuals[n]))
            continue;
        for (int i = 0; i < CUBIC; i++)
            basis[i] = xs[powers[i].x] * ys[powers[i].y];
        fib_least_squares_add (&system, basis, residuals[n], 1);
    }
    for (int i = 1; i < terms; i++)
        fib_least_squares_restrain (&system, i, restraint);
    fib_least_squares_solve (&system, change);
    for (int i = 0; i < terms; i++)
        surface->terms[powers[i].y][powers[i].x] += (float) change[i];
}

/* The surface through all samples, walls or not. */
static FibSurface
plain_fit (const FibSpot *spots, guint count)
{
    g_autofree double *levels = g_new0 (double, count);
    FibSurface surface = { 0 };

    for (guint n = 0; n < count; n++)
        levels[n] = spots[n].level;
    refine (&surface, CUBIC, FLOOR_RESTRAINT, spots, levels, count);
    return surface;
}

FibMoments
fib_shading_moments (const FibSpot *spots, guint count)
{
    FibSurface surface = plain_fit (spots, count);
    double second = 0, third = 0, fourth = 0;

    for (guint n = 0; n < count; n++) {
        double residual = spots[n].level - fib_surface_at (&surface, &spots[n]), square = residual * residual;
        second += square / count;
        third += square * residual / count;
        fourth += square * square / count;
    }
    if (!(second > 0))
        return (FibMoments){ 0 };
    return (FibMoments){ third / pow (second, 1.5), fourth / (second * second) - 3 };
}

/* The levels of resin and wall among levelled samples. Starting from the top finds even a few walls. */
static void
split_levels (const double *values, guint count, double *resin, double *wall)
{
    g_autofree double *sorted = g_new0 (double, count);

    *resin = fib_quantile (values, count, 0.25);
    *wall = fib_quantile (values, count, 0.999);
    for (int round = 0; round < SPLIT_ROUNDS; round++) {
        guint dark = 0, bright = 0;
        for (guint n = 0; n < count; n++)
            sorted[2 * values[n] > *resin + *wall ? count - ++bright : dark++] = values[n];
        if (!dark || !bright)
            break;
        *resin = fib_median_of (sorted, dark);
        *wall = fib_quantile (sorted + dark, bright, WALL_QUANTILE);
    }
}

static double
span_at (const FibShading *shading, const FibSpot *spot)
{
    double span = fib_surface_at (&shading->span, spot);
    return CLAMP (span, FIB_LEAST_SPAN, 1 / FIB_LEAST_SPAN);
}

static void
improve (FibShading *shading, const FibSpot *spots, guint count, gboolean with_span)
{
    g_autofree double *levelled = g_new0 (double, count), *residuals = g_new0 (double, count);
    double resin = 0, wall = 0;

    for (guint n = 0; n < count; n++)
        levelled[n] =
            (spots[n].level - fib_surface_at (&shading->floor, &spots[n])) / span_at (shading, &spots[n]);
    split_levels (levelled, count, &resin, &wall);
    shading->contrast = wall - resin;

    for (guint n = 0; n < count; n++)
        residuals[n] = fabs (levelled[n] - resin) <= RESIN_BAND * shading->contrast
                           ? levelled[n] * span_at (shading, &spots[n])
                           : NAN;
    refine (&shading->floor, CUBIC, FLOOR_RESTRAINT, spots, residuals, count);
    if (!with_span || shading->contrast <= 0)
        return;

    for (guint n = 0; n < count; n++)
        residuals[n] = fabs (levelled[n] - wall) <= WALL_BAND * shading->contrast
                           ? (levelled[n] - wall) / shading->contrast
                           : NAN;
    refine (&shading->span, QUADRATIC, SPAN_RESTRAINT, spots, residuals, count);
}

FibShading
fib_shading_fit (const FibSpot *spots, guint count)
{
    FibShading shading = { .floor = plain_fit (spots, count), .span.terms[0][0] = 1 };
    double span = 0;

    for (int round = 0; round < ROUNDS; round++)
        improve (&shading, spots, count, round > 0);
    for (guint n = 0; n < count; n++) {
        shading.resin += fib_surface_at (&shading.floor, &spots[n]) / count;
        span += span_at (&shading, &spots[n]) / count;
    }
    for (int i = 0; i < QUADRATIC; i++)
        shading.span.terms[powers[i].y][powers[i].x] /= (float) span;
    shading.contrast *= span;
    return shading;
}
