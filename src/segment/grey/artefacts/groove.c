#include "segment/grey/artefacts/groove.h"

#include "base/sample.h"
#include "model/path.h"

/* A profile is 0 from this many pixels off its middle. */
#define REACH 8
#define WIDTH (2 * REACH + 1)
/* Its tails end where it falls under this share of its peak or into its noise, but not before the least
 * flank, which clears a groove's lit side. */
#define TAIL 0.15
#define TAIL_NOISES 3
#define LEAST_FLANK 4
/* What is fainter than this share of the contrast does no harm. */
#define LEAST_PEAK 0.03
/* Levels, as shares of the contrast, under which a flank is open resin and over which it is wall. */
#define OPEN_RESIN 0.2
#define INSIDE_WALL 0.7
/* The depth in walls is trusted by half with this many rows in them. */
#define HALF_TRUSTED_ROWS 3

/* A bright line with as much matter as a wall this thick is one. Nor is a line that would pass the threshold
 * a scratch, unless it is longer than fibres are straight. */
#define WALL_MATTER_PX 3.5
#define WALL_PEAK 0.5
#define LONGEST_WALL_PX 400

/* The depth is averaged over this many blocks to each side, and expected to vary by this share. */
#define FADE_BLOCKS 5
#define FADE_SHARE 0.2
/* A groove that leaves less than the first share of a wall's contrast hides it, and the flanks must tell
 * what lay there; one that leaves more than the second shows it. */
#define HIDING 0.25
#define SHOWING 0.55

/* The scratch adds profile (offset) * fades[block] * (1 + deepening * level) to each level. */
typedef struct {
    const FibBand *band;
    double profile[WIDTH], peak;
    int flank; /* the nearest offset that is clear of it on both sides */
    double deepening;
    double *fades;
    int blocks;
} Groove;

typedef struct {
    const Groove *groove;
    const FibSurvey *survey;
    FibPlane *grey;
} Removal;

/* Returns whether the block lies in open resin. */
static gboolean
profile_block (const FibBand *band, int block, double profile[WIDTH])
{
    int row = block * FIB_SCRATCH_BLOCK + FIB_SCRATCH_BLOCK / 2, half = FIB_SCRATCH_BLOCK / 2;

    for (int i = 0; i < WIDTH; i++)
        profile[i] = fib_band_mean (band, row, half, i - REACH);

    double left = (profile[0] + profile[1] + profile[2]) / 3;
    double right = (profile[WIDTH - 1] + profile[WIDTH - 2] + profile[WIDTH - 3]) / 3;
    for (int i = 0; i < WIDTH; i++)
        profile[i] -= (left + right) / 2;
    return fabs (left) < OPEN_RESIN && fabs (right) < OPEN_RESIN;
}

static void
trim_tails (Groove *groove, double noise)
{
    double *middle = groove->profile + REACH;

    for (int i = -1; i <= 1; i++)
        if (fabs (middle[i]) > fabs (groove->peak))
            groove->peak = middle[i];

    double least = MAX (TAIL * fabs (groove->peak), TAIL_NOISES * noise);
    groove->flank = LEAST_FLANK;
    while (groove->flank < REACH &&
           MAX (fabs (middle[groove->flank - 1]), fabs (middle[1 - groove->flank])) > least)
        groove->flank++;
    for (int i = groove->flank; i <= REACH; i++)
        middle[i] = middle[-i] = 0;
}

/* How many times the groove's profile fits into another. */
static double
depth_of (const Groove *groove, const double profile[WIDTH])
{
    double product = 0, squares = 0;

    for (int i = 0; i < WIDTH; i++) {
        product += groove->profile[i] * profile[i];
        squares += groove->profile[i] * groove->profile[i];
    }
    return product / squares;
}

/* The local median depth, pulled towards 1 as far as it may be noise. `depths` is NAN for hidden blocks. */
static void
fit_fades (Groove *groove, const double *depths, double noise)
{
    for (int block = 0; block < groove->blocks; block++) {
        double near[2 * FADE_BLOCKS + 1];
        int count = 0;
        for (int i = MAX (0, block - FADE_BLOCKS); i <= MIN (groove->blocks - 1, block + FADE_BLOCKS); i++)
            if (!isnan (depths[i]))
                near[count++] = depths[i];

        double trust = count / (count + pow (noise / FADE_SHARE, 2));
        groove->fades[block] = count ? CLAMP (1 + trust * (fib_median_of (near, count) - 1), 0, 2) : 1;
    }
}

/* Returns FALSE if open resin shows nothing of the scratch. */
static gboolean
fit_in_resin (Groove *groove, const FibSurvey *survey)
{
    g_autofree double *profiles = g_new0 (double, (gsize) groove->blocks *WIDTH);
    g_autofree double *depths = g_new0 (double, groove->blocks);
    g_autofree double *values = g_new0 (double, groove->blocks);

    for (int block = 0; block < groove->blocks; block++)
        depths[block] = profile_block (groove->band, block, profiles + (gsize) block * WIDTH) ? 1 : NAN;

    int count = 0;
    for (int i = 0; i < WIDTH; i++) {
        count = 0;
        for (int block = 0; block < groove->blocks; block++)
            if (!isnan (depths[block]))
                values[count++] = profiles[block * WIDTH + i];
        groove->profile[i] = fib_median_of (values, count);
    }

    double block_noise = survey->noise / (survey->contrast * sqrt (FIB_SCRATCH_BLOCK));
    trim_tails (groove, block_noise / sqrt (count));
    if (fabs (groove->peak) < LEAST_PEAK)
        return FALSE;

    for (int block = 0; block < groove->blocks; block++)
        depths[block] *= depth_of (groove, profiles + (gsize) block * WIDTH);
    fit_fades (groove, depths, block_noise / fabs (groove->peak));
    return TRUE;
}

static double
fade_at (const Groove *groove, int row)
{
    return groove->fades[CLAMP (row / FIB_SCRATCH_BLOCK, 0, groove->blocks - 1)];
}

static double
level_beside (const FibBand *band, int row, int half, int flank)
{
    return (fib_band_mean (band, row, half, -flank) + fib_band_mean (band, row, half, flank)) / 2;
}

/* Rows are chosen by several, lest a lone row's noise make its flanks too bright. */
static void
fit_in_walls (Groove *groove)
{
    const FibBand *band = groove->band;
    g_autofree double *deepenings = g_new (double, band->length);
    int count = 0, flank = groove->flank;

    for (int row = 0; row < band->length; row++) {
        double level = level_beside (band, row, 0, flank), fade = fade_at (groove, row), profile[WIDTH];

        if (MIN (fib_band_mean (band, row, 1, -flank), fib_band_mean (band, row, 1, flank)) < INSIDE_WALL ||
            fade < 0.5)
            continue;
        for (int i = 0; i < WIDTH; i++)
            profile[i] = fib_band_mean (band, row, 0, i - REACH) - level;
        deepenings[count++] = (depth_of (groove, profile) / fade - 1) / CLAMP (level, INSIDE_WALL, 1);
    }
    if (count)
        groove->deepening =
            fmax (-1, fib_median_of (deepenings, count)) * count / (count + HALF_TRUSTED_ROWS);
}

static gboolean
could_be_wall (const Groove *groove, const FibScratch *scratch)
{
    double matter = 0;

    for (int i = 0; i < WIDTH; i++)
        matter += groove->profile[i];
    return matter > WALL_MATTER_PX ||
           (groove->peak > WALL_PEAK && !scratch->crosses_image && groove->band->length < LONGEST_WALL_PX);
}

/* What lay under the scratch, from 0 for resin to 1 for wall; smoothed, so as not to amplify the noise. */
static double
level_under (const Groove *groove, int row, int offset)
{
    const FibBand *band = groove->band;
    double added = groove->profile[REACH + offset] * fade_at (groove, row);
    double left = 1 + groove->deepening * added;
    double seen = (fib_band_mean (band, row, 1, offset) - added) / MAX (left, HIDING);
    double beside = level_beside (band, row, 1, groove->flank);
    double level = beside + CLAMP ((left - HIDING) / (SHOWING - HIDING), 0, 1) * (seen - beside);

    return CLAMP (level, 0, 1);
}

static void
remove_span (int y, int from_x, int to_x, gpointer data)
{
    const Removal *removal = data;
    const Groove *groove = removal->groove;
    guint16 *pixels = fib_plane_row (removal->grey, y);

    for (int x = from_x; x < to_x; x++) {
        FibPoint from_start = fib_point_sub ((FibPoint){ x + 0.5, y + 0.5 }, groove->band->start);
        double at = REACH + fib_point_dot (from_start, groove->band->across);
        int row = (int) (fib_point_dot (from_start, groove->band->along) + 0.5),
            i = CLAMP ((int) at, 0, WIDTH - 2);
        double added = groove->profile[i] + (at - i) * (groove->profile[i + 1] - groove->profile[i]);
        double under = level_under (groove, row, (int) (at + 0.5) - REACH);
        double level = pixels[x] - removal->survey->contrast * added * fade_at (groove, row) *
                                       (1 + groove->deepening * under);

        pixels[x] = (guint16) CLAMP (level + 0.5, 0, G_MAXUINT16);
    }
}

gboolean
fib_groove_remove (FibPlane *grey, const FibSurvey *survey, const FibScratch *scratch)
{
    const FibBand *band = scratch->band;
    int blocks = band->length / FIB_SCRATCH_BLOCK;
    g_autofree double *fades = g_new0 (double, blocks);
    Groove groove = { band, .fades = fades, .blocks = blocks };

    if (!fit_in_resin (&groove, survey) || could_be_wall (&groove, scratch))
        return FALSE;
    fit_in_walls (&groove);

    FibPoint corners[] = { fib_band_point (band, 0, -groove.flank), fib_band_point (band, 0, groove.flank),
                           fib_band_point (band, band->length, groove.flank),
                           fib_band_point (band, band->length, -groove.flank) };
    fib_path_fill (&(FibPath){ corners, G_N_ELEMENTS (corners), TRUE }, fib_plane_rect (grey), remove_span,
                   &(Removal){ &groove, survey, grey });
    return TRUE;
}
