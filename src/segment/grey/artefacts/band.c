#include "segment/grey/artefacts/band.h"

/* No sample stands out from both its neighbours along the line by more than this much noise. */
#define SPECK_NOISES 1.5

/* Positions are kept in 1/65536 of a pixel, as converting floats would take most of the time. */
#define FRACTION_BITS 16
#define ONE (1 << FRACTION_BITS)

/* `east` and `south` are the steps to the next column and row, or 0 where there is none. */
static inline float
sample (const FibPlane *grey, gint64 x, gint64 y, int east, int south)
{
    const guint16 *at =
        (const guint16 *) grey->pixels + (y >> FRACTION_BITS) * grey->width + (x >> FRACTION_BITS);
    gint64 upper = (gint64) at[0] * ONE + (x & (ONE - 1)) * (at[east] - at[0]);
    gint64 lower = (gint64) at[south] * ONE + (x & (ONE - 1)) * (at[south + east] - at[south]);

    return (float) (int) ((upper * ONE + (y & (ONE - 1)) * (lower - upper)) >> 2 * FRACTION_BITS);
}

static gboolean
stays_below (gint64 first, gint64 step, gint64 limit)
{
    gint64 last = first + (FIB_BAND_WIDTH - 1) * step;
    return MIN (first, last) >= 0 && MAX (first, last) < limit;
}

static void
sample_row (const FibPlane *grey, FibPoint first, FibPoint step, float row[FIB_BAND_WIDTH])
{
    gint64 x = (gint64) ((first.x - 0.5) * ONE), step_x = (gint64) (step.x * ONE),
           last_x = (gint64) (grey->width - 1) * ONE;
    gint64 y = (gint64) ((first.y - 0.5) * ONE), step_y = (gint64) (step.y * ONE),
           last_y = (gint64) (grey->height - 1) * ONE;

    if (stays_below (x, step_x, last_x) && stays_below (y, step_y, last_y)) {
        for (int column = 0; column < FIB_BAND_WIDTH; column++, x += step_x, y += step_y)
            row[column] = sample (grey, x, y, 1, grey->width);
        return;
    }
    for (int column = 0; column < FIB_BAND_WIDTH; column++, x += step_x, y += step_y)
        row[column] = sample (grey, CLAMP (x, 0, last_x), CLAMP (y, 0, last_y), MAX (x, 0) < last_x,
                              MAX (y, 0) < last_y ? grey->width : 0);
}

/* Rows two apart, since resampling spreads a speck over two. */
static void
cut_specks (FibBand *band, float tolerance)
{
    for (int row = 2; row + 2 < band->length; row++) {
        for (int column = 0; column < FIB_BAND_WIDTH; column++) {
            float before = band->rows[row - 2][column], after = band->rows[row + 2][column];
            float least = MIN (before, after) - tolerance, most = MAX (before, after) + tolerance;
            float level = MAX (band->rows[row][column], least);
            band->rows[row][column] = MIN (level, most);
        }
    }
}

FibBand *
fib_band_new (const FibPlane *grey, const FibSurvey *survey, FibPoint from, FibPoint to)
{
    FibBand *band = g_new (FibBand, 1);
    FibPoint along = fib_point_unit (fib_point_sub (to, from));
    float resin = (float) survey->resin, gain = (float) (1 / survey->contrast);

    *band = (FibBand){ from, along, { -along.y, along.x }, (int) fib_point_distance (from, to) + 1 };
    band->rows = g_malloc0_n (band->length, sizeof *band->rows);
    for (int row = 0; row < band->length; row++) {
        sample_row (grey, fib_band_point (band, row, -FIB_BAND_REACH), band->across, band->rows[row]);
        for (int column = 0; column < FIB_BAND_WIDTH; column++)
            band->rows[row][column] = gain * (band->rows[row][column] - resin);
    }
    cut_specks (band, (float) (SPECK_NOISES * survey->noise / survey->contrast));
    return band;
}

void
fib_band_free (FibBand *band)
{
    g_free (band->rows);
    g_free (band);
}

double
fib_band_mean (const FibBand *band, int row, int half, int offset)
{
    double sum = 0;

    for (int i = row - half; i <= row + half; i++)
        sum += band->rows[CLAMP (i, 0, band->length - 1)][FIB_BAND_REACH + offset];
    return sum / (2 * half + 1);
}
