#include "segment/artefacts/band.h"

/* No sample stands out from both its neighbours along the line by more than this much noise. */
#define SPECK_NOISES 1.5

static inline float
sample (const FibPlane *grey, float x, float y)
{
    x = CLAMP (x - 0.5F, 0, (float) grey->width - 1);
    y = CLAMP (y - 0.5F, 0, (float) grey->height - 1);

    int left = (int) x, top = (int) y, east = left + 1 < grey->width,
        south = top + 1 < grey->height ? grey->width : 0;
    const guint16 *at = (const guint16 *) grey->pixels + (gsize) top * grey->width + left;
    float upper = (float) at[0] + (x - (float) left) * (float) (at[east] - at[0]);
    float lower = (float) at[south] + (x - (float) left) * (float) (at[south + east] - at[south]);
    return upper + (y - (float) top) * (lower - upper);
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
        for (int column = 0; column < FIB_BAND_WIDTH; column++) {
            FibPoint at = fib_band_point (band, row, column - FIB_BAND_REACH);
            band->rows[row][column] = gain * (sample (grey, (float) at.x, (float) at.y) - resin);
        }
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
