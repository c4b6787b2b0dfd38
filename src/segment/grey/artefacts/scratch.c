#include "segment/grey/artefacts/scratch.h"

#include "base/least-squares.h"
#include "base/sample.h"

/* A ridge is its three middle columns against those from NEAR_FLANK to FAR_FLANK on each side. */
#define NEAR_FLANK 4
#define FAR_FLANK 6
#define SEARCH_REACH (FIB_BAND_REACH - FAR_FLANK)
#define SEARCH_WIDTH (2 * SEARCH_REACH + 1)
/* A flank is open resin within this share of the contrast. */
#define OPEN_RESIN 0.2
/* However quiet the image, a ridge is known no better than to this share of the contrast. */
#define LEAST_SPREAD 0.02
#define NORMAL_MEDIAN 0.6745

/* Evidence is in standard deviations of a block's ridge. A block counts for little over MOST_EVIDENCE, so
 * that a fine or fibril cannot carry a line; it must show TOLL to lengthen one, and a hidden block costs a
 * little. A scratch that gets within EDGE_TOLL of the image's edge reaches it. */
#define MOST_EVIDENCE 3.0
#define EXCESS_SHARE 0.1
#define TOLL 0.5
#define HIDDEN_TOLL 0.1
#define EDGE_TOLL 4

/* Of the median block, times the root of their number: first along the streak alone, then the whole line.
 * The best of the millions of lines through noise stays under the second. */
#define PROMISING 4
#define CERTAIN 7.5
#define LEAST_OPEN_BLOCKS 10

/* A crest is placed from the ridge this far to each side, about where it is steepest. */
#define CREST_PX 1.5
#define CENTRING_ROUNDS 3

typedef struct {
    int count;
    double (*ridges)[SEARCH_WIDTH]; /* for each block and offset; NAN where a flank is not open resin */
} Evidence;

/* A line through a band, and the blocks that it holds for. */
typedef struct {
    double offset, slope; /* at block 0, and for each block */
    int first, last;
    double score;
} Course;

static void
evidence_clear (Evidence *evidence)
{
    g_free (evidence->ridges);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Evidence, evidence_clear)

static void
find_ridges (const FibBand *band, int block, double ridges[SEARCH_WIDTH])
{
    float levels[FIB_BAND_WIDTH] = { 0 };

    for (int row = block * FIB_SCRATCH_BLOCK; row < (block + 1) * FIB_SCRATCH_BLOCK; row++)
        for (int column = 0; column < FIB_BAND_WIDTH; column++)
            levels[column] += band->rows[row][column] / FIB_SCRATCH_BLOCK;
    for (int i = 0; i < SEARCH_WIDTH; i++) {
        const float *middle = levels + FAR_FLANK + i;
        double left = 0, right = 0, flank = FAR_FLANK - NEAR_FLANK + 1;
        for (int away = NEAR_FLANK; away <= FAR_FLANK; away++) {
            left += middle[-away] / flank;
            right += middle[away] / flank;
        }
        ridges[i] = fabs (left) < OPEN_RESIN && fabs (right) < OPEN_RESIN
                        ? 0.3 * (middle[-1] + middle[1]) + 0.4 * middle[0] - (left + right) / 2
                        : NAN;
    }
}

/* From the changes between blocks, in which a scratch cancels and the resin's mottling does not. */
static double
spread_of (const Evidence *evidence)
{
    g_autofree double *changes = g_new (double, (gsize) evidence->count *SEARCH_WIDTH + 1);
    gsize count = 0;

    for (int block = 1; block < evidence->count; block++) {
        for (int i = 0; i < SEARCH_WIDTH; i += 2) {
            changes[count] = fabs (evidence->ridges[block][i] - evidence->ridges[block - 1][i]);
            count += !isnan (changes[count]);
        }
    }
    return fmax (LEAST_SPREAD, fib_median_of (changes, count) / (NORMAL_MEDIAN * G_SQRT2));
}

static Evidence
gather_evidence (const FibBand *band, int sign)
{
    Evidence evidence = { band->length / FIB_SCRATCH_BLOCK };

    evidence.ridges = g_malloc0_n (evidence.count + 1, sizeof *evidence.ridges);
    for (int block = 0; block < evidence.count; block++)
        find_ridges (band, block, evidence.ridges[block]);

    double gain = sign / spread_of (&evidence);
    for (int block = 0; block < evidence.count; block++)
        for (int i = 0; i < SEARCH_WIDTH; i++)
            evidence.ridges[block][i] *= gain;
    return evidence;
}

static inline double
evidence_at (const Evidence *evidence, const Course *course, int block)
{
    double at = SEARCH_REACH + course->offset + course->slope * block;

    if (at < 0 || at >= SEARCH_WIDTH - 1)
        return NAN;
    const double *ridges = evidence->ridges[block] + (int) at;
    return ridges[0] + (at - (int) at) * (ridges[1] - ridges[0]);
}

/* Past its limit the evidence still counts a little, which leads a strong scratch's course to its crest. */
static inline double
worth_of (double evidence)
{
    double limited = CLAMP (evidence, -MOST_EVIDENCE, MOST_EVIDENCE);
    return isnan (evidence) ? -HIDDEN_TOLL : limited + EXCESS_SHARE * (evidence - limited) - TOLL;
}

/* Finds the run of blocks that is worth most. */
static Course
score_course (const Evidence *evidence, double offset, double slope)
{
    Course course = { offset, slope };
    double sum = 0;

    for (int block = 0, first = 0; block < evidence->count; block++) {
        sum += worth_of (evidence_at (evidence, &course, block));
        if (sum > course.score)
            course = (Course){ offset, slope, first, block, sum };
        if (sum < 0) {
            sum = 0;
            first = block + 1;
        }
    }
    return course;
}

/* One step of least squares on where the crest lies in each block, by a parabola through three points. */
static void
centre_course (const Evidence *evidence, Course *course)
{
    FibLeastSquares system = fib_least_squares_start (2);
    Course left = { course->offset - CREST_PX, course->slope },
           right = { course->offset + CREST_PX, course->slope };
    double curvature = 0, count = 0, change[2];

    for (int block = course->first; block <= course->last; block++) {
        double before = evidence_at (evidence, &left, block), after = evidence_at (evidence, &right, block);
        double bend = 2 * evidence_at (evidence, course, block) - before - after;
        if (isnan (bend))
            continue;
        fib_least_squares_add (&system, (double[]){ 1, block }, (after - before) / 2, 1);
        curvature += bend;
        count++;
    }
    if (count < 3 || curvature < count * TOLL)
        return;
    fib_least_squares_solve (&system, change);
    course->offset += CREST_PX * change[0] * count / curvature;
    course->slope += CREST_PX * change[1] * count / curvature;
}

/* Tries each end up to `reach` columns to either side of the band's middle. */
static Course
find_course (const Evidence *evidence, int reach)
{
    Course best = { 0 };

    for (int near = -reach; near <= reach; near++) {
        for (int far = -reach; far <= reach; far++) {
            Course course =
                score_course (evidence, near, (double) (far - near) / MAX (1, evidence->count - 1));
            if (course.score > best.score)
                best = course;
        }
    }
    for (int round = 0; round < CENTRING_ROUNDS; round++) {
        centre_course (evidence, &best);
        best = score_course (evidence, best.offset, best.slope);
    }
    return best;
}

/* 0 for a course that is too short, or that owes its worth to some of its blocks. */
static double
certainty_of (const Evidence *evidence, const Course *course, int least_blocks)
{
    g_autofree double *open = g_new (double, evidence->count + 1);
    int count = 0;

    for (int block = course->first; block <= course->last; block++) {
        open[count] = evidence_at (evidence, course, block);
        count += !isnan (open[count]);
    }
    if (count < least_blocks)
        return 0;

    double median = fib_median_of (open, count);
    return fib_quantile (open, count, 0.2) > 0.4 * median - 1 ? MIN (median, MOST_EVIDENCE) * sqrt (count)
                                                              : 0;
}

static double
worth_between (const Evidence *evidence, const Course *course, int first, int end)
{
    double sum = 0;
    for (int block = first; block < end; block++)
        sum += worth_of (evidence_at (evidence, course, block));
    return sum;
}

static FibPoint
course_point (const FibBand *band, const Course *course, double row)
{
    return fib_band_point (band, row,
                           course->offset + course->slope * ((row + 0.5) / FIB_SCRATCH_BLOCK - 0.5));
}

/* How far the image goes on from a point. */
static double
room_ahead (const FibPlane *grey, FibPoint at, FibPoint heading)
{
    double in_x = heading.x != 0 ? ((heading.x > 0) * grey->width - at.x) / heading.x : INFINITY;
    double in_y = heading.y != 0 ? ((heading.y > 0) * grey->height - at.y) / heading.y : INFINITY;
    return MIN (in_x, in_y);
}

/* The band of the whole line through a streak, or NULL if the streak itself shows too little. */
static FibBand *
extend_streak (const FibPlane *grey, const FibSurvey *survey, FibStreak streak)
{
    g_autoptr (FibBand) band = fib_band_new (grey, survey, streak.from, streak.to);
    g_auto (Evidence) evidence = gather_evidence (band, streak.sign);
    Course course = find_course (&evidence, SEARCH_REACH / 2);

    if (certainty_of (&evidence, &course, LEAST_OPEN_BLOCKS / 2) < PROMISING)
        return NULL;

    FibPoint from = course_point (band, &course, 0), to = course_point (band, &course, band->length);
    FibPoint middle = fib_point_mix (from, to, 0.5);
    FibPoint ahead = fib_point_unit (fib_point_sub (to, from)), back = { -ahead.x, -ahead.y };
    return fib_band_new (grey, survey, fib_point_step (middle, back, room_ahead (grey, middle, back)),
                         fib_point_step (middle, ahead, room_ahead (grey, middle, ahead)));
}

FibScratch *
fib_scratch_trace (const FibPlane *grey, const FibSurvey *survey, FibStreak streak)
{
    g_autoptr (FibBand) band = extend_streak (grey, survey, streak);
    if (!band)
        return NULL;

    g_auto (Evidence) evidence = gather_evidence (band, streak.sign);
    Course course = find_course (&evidence, SEARCH_REACH - 1);
    if (certainty_of (&evidence, &course, LEAST_OPEN_BLOCKS) < CERTAIN)
        return NULL;

    gboolean from_edge = worth_between (&evidence, &course, 0, course.first) > -EDGE_TOLL;
    gboolean to_edge = worth_between (&evidence, &course, course.last + 1, evidence.count) > -EDGE_TOLL;
    double first = from_edge ? -FAR_FLANK : course.first * FIB_SCRATCH_BLOCK;
    double last = to_edge ? band->length + FAR_FLANK : (course.last + 1) * FIB_SCRATCH_BLOCK;
    FibScratch *scratch = g_new (FibScratch, 1);

    scratch->band =
        fib_band_new (grey, survey, course_point (band, &course, first), course_point (band, &course, last));
    scratch->crosses_image = from_edge && to_edge;
    return scratch;
}

void
fib_scratch_free (FibScratch *scratch)
{
    fib_band_free (scratch->band);
    g_free (scratch);
}
