#include "ops/filter/peaks.h"

#define BINS FIB_HISTOGRAM_BINS

/* The smoothing's sigma as a share of the occupied range: well under the width of a material's peak. */
#define SIGMA_PER_RANGE 0.01
/* Stretched data leaves empty bins between the teeth of a comb. This sigma flattens them to a ripple of
 * under 0.1 %. */
#define SIGMA_PER_TOOTH 0.7
/* With fewer occupied bins, each is a material of its own and not a tooth. */
#define FEWEST_TEETH 8
/* An end bin that holds more than this share of the pixels is a material, clipped or not. */
#define MOST_CLIPPED_SHARE 0.25
/* A valley must fall below this share of the lesser peak. Rescaled data puts two levels in some bins, and
 * the bumps that remain of those after smoothing are shallower. */
#define HIGHEST_VALLEY 0.75
/* Counting noise gives the square root of a count a standard deviation of 0.5. */
#define LEAST_ROOT_PROMINENCE 1.0
/* A foot is this far up from the valley to the peak: 2.4 sigma from the middle of a Gaussian. */
#define FOOT_HEIGHT 0.05

typedef struct {
    int bins[BINS];
    int count;
} Occupied;

static Occupied
list_occupied (const guint32 counts[BINS])
{
    Occupied occupied = { 0 };

    for (int bin = 0; bin < BINS; bin++)
        if (counts[bin] > 0)
            occupied.bins[occupied.count++] = bin;
    return occupied;
}

/* The median step from one occupied bin to the next. */
static int
tooth_spacing (const Occupied *occupied)
{
    int steps[BINS] = { 0 }, spacing = 0;

    if (occupied->count < FEWEST_TEETH)
        return 1;
    for (int i = 1; i < occupied->count; i++)
        steps[occupied->bins[i] - occupied->bins[i - 1]]++;
    for (int seen = 0; seen < occupied->count / 2;)
        seen += steps[++spacing];
    return spacing;
}

static void
smooth (const double counts[BINS], const Occupied *occupied, double curve[BINS])
{
    int range = occupied->bins[occupied->count - 1] - occupied->bins[0];
    double sigma = fmax (SIGMA_PER_RANGE * range, SIGMA_PER_TOOTH * tooth_spacing (occupied));
    int radius = (int) ceil (4 * sigma);

    for (int bin = 0; bin < BINS; bin++) {
        double sum = 0, weights = 0;
        for (int other = MAX (0, bin - radius); other <= MIN (BINS - 1, bin + radius); other++) {
            double weight = exp (-0.5 * pow ((other - bin) / sigma, 2));
            sum += weight * counts[other];
            weights += weight;
        }
        curve[bin] = sum / weights;
    }
}

/* The peak that rises furthest above the valley between it and the `highest`, or -1. Heights count by their
 * square roots, in which noise is the same everywhere, so a small peak far out beats a dent in a large one.
 */
static int
find_second (const double curve[BINS], int highest, double *valley)
{
    double best = LEAST_ROOT_PROMINENCE;
    int second = -1;

    for (int step = -1; step <= 1; step += 2) {
        double lowest = curve[highest];
        for (int bin = highest; bin >= 0 && bin < BINS; bin += step) {
            lowest = fmin (lowest, curve[bin]);
            double prominence = sqrt (curve[bin]) - sqrt (lowest);
            if (prominence > best && lowest < HIGHEST_VALLEY * curve[bin]) {
                best = prominence;
                second = bin;
                *valley = lowest;
            }
        }
    }
    return second;
}

static int
find_foot (const double curve[BINS], int peak, int step, double valley)
{
    int foot = peak;

    while (curve[foot] > valley + FOOT_HEIGHT * (curve[peak] - valley))
        foot += step;
    return foot;
}

static gboolean
find_pair (const double counts[BINS], const Occupied *occupied, FibPeaks *peaks)
{
    double curve[BINS], valley = 0;
    int highest = 0;

    smooth (counts, occupied, curve);
    for (int bin = 1; bin < BINS; bin++)
        if (curve[bin] > curve[highest])
            highest = bin;

    int second = find_second (curve, highest, &valley);
    if (second < 0)
        return FALSE;
    int dark = MIN (highest, second), bright = MAX (highest, second);
    *peaks =
        (FibPeaks){ dark, find_foot (curve, dark, 1, valley), find_foot (curve, bright, -1, valley), bright };
    return TRUE;
}

gboolean
fib_peaks_find (const guint32 counts[FIB_HISTOGRAM_BINS], FibPeaks *peaks)
{
    Occupied occupied = list_occupied (counts);
    double whole[BINS], unclipped[BINS], total = 0;

    if (occupied.count < 2)
        return FALSE;
    for (int bin = 0; bin < BINS; bin++) {
        whole[bin] = unclipped[bin] = counts[bin];
        total += counts[bin];
    }

    /* Clipping piles a tail into a spike at the end. It counts as a peak only when there is no other. */
    const int *bins = occupied.bins, last = occupied.count - 1;
    if (whole[bins[0]] < MOST_CLIPPED_SHARE * total)
        unclipped[bins[0]] = fmin (whole[bins[0]], whole[bins[1]]);
    if (whole[bins[last]] < MOST_CLIPPED_SHARE * total)
        unclipped[bins[last]] = fmin (whole[bins[last]], whole[bins[last - 1]]);
    return find_pair (unclipped, &occupied, peaks) || find_pair (whole, &occupied, peaks);
}
