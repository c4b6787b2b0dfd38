#include "segment/grey/artefacts/mend.h"

#include "base/parallel.h"
#include "ops/section/soften.h"
#include "segment/grey/artefacts/bubbles.h"
#include "segment/grey/artefacts/groove.h"

/* A speck stands out of the noise, and is far stronger than any lumen line. */
#define SPECK_NOISES 3.5
#define SPECK_CONTRAST 0.3

/* Scratches give the strongest streaks; once this many in a row were none, the rest are walls and noise. */
#define MOST_MISSES 48

/* What a slanting scratch changes is noted in pieces this long, so as not to take in the whole image. */
#define PIECE_PX 128

static int
speck_tolerance (const FibSurvey *survey)
{
    return (int) MAX (SPECK_NOISES * survey->noise, SPECK_CONTRAST * survey->contrast);
}

FibImage *
fib_grey_for_measuring (FibGpu *gpu, const FibImage *levelled, const FibSurvey *survey)
{
    return fib_soften_despeckled (gpu, levelled, speck_tolerance (survey));
}

static gboolean
wants (const FibRecipe *recipe, FibParam param)
{
    return fib_recipe_applies (recipe, param) && fib_recipe_int (recipe, param);
}

static void
note_band (const FibBand *band, GArray *changes)
{
    for (int row = 0; row < band->length; row += PIECE_PX) {
        FibPoint ends[] = { fib_band_point (band, row, 0),
                            fib_band_point (band, MIN (row + PIECE_PX, band->length), 0) };
        FibRect piece = fib_rect_grow (fib_path_bounds (&(FibPath){ ends, 2 }), FIB_BAND_REACH);
        g_array_append_val (changes, piece);
    }
}

/* Streaks that are traced at the same time. */
typedef struct {
    const FibPlane *grey;
    const FibSurvey *survey;
    const FibStreak *streaks;
    FibScratch *scratches[MOST_MISSES];
} Volley;

static void
trace_streak (guint index, gpointer data)
{
    Volley *volley = data;
    volley->scratches[index] = fib_scratch_trace (volley->grey, volley->survey, volley->streaks[index]);
}

/* Removes the first of `count` streaks that is a scratch. Returns its index, or `count`. */
static guint
remove_first_scratch (FibPlane *grey, const FibSurvey *survey, const FibStreak *streaks, guint count,
                      GArray *changes)
{
    Volley volley = { grey, survey, streaks };
    guint first = count;

    fib_parallel_for (count, trace_streak, &volley, NULL);
    for (guint i = 0; i < count; i++) {
        g_autoptr (FibScratch) scratch = volley.scratches[i];
        if (first == count && scratch && fib_groove_remove (grey, survey, scratch)) {
            note_band (scratch->band, changes);
            first = i;
        }
    }
    return first;
}

/* One scratch gives many streaks, so those after it are traced again once it has gone. The longer none is
 * found, the more are worth tracing ahead. */
static void
remove_scratches (FibGpu *gpu, const FibImage *soft, const FibSurvey *survey, FibPlane *grey, GArray *changes)
{
    g_autoptr (GArray) streaks = fib_streaks_find (gpu, soft, survey);

    for (guint next = 0, misses = 0; next < streaks->len && misses < MOST_MISSES;) {
        guint left = MIN (streaks->len - next, MOST_MISSES - misses);
        guint count = MIN (left, MAX (g_get_num_processors (), misses));
        guint first =
            remove_first_scratch (grey, survey, &g_array_index (streaks, FibStreak, next), count, changes);

        next += MIN (first + 1, count);
        misses = first < count ? 0 : misses + count;
    }
}

/* Brings both images up to date with the plane, and empties `changes`. */
static void
take_changes (FibGpu *gpu, const FibSurvey *survey, const FibPlane *grey, GArray *changes, FibImage **mended,
              FibImage *soft)
{
    if (changes->len == 0)
        return;
    fib_image_unref (*mended);
    *mended = fib_image_upload (gpu, FIB_IMAGE_GREY, grey);
    for (guint i = 0; i < changes->len; i++)
        fib_soften_despeckled_again (gpu, *mended, speck_tolerance (survey),
                                     g_array_index (changes, FibRect, i), soft);
    g_array_set_size (changes, 0);
}

FibImage *
fib_mend_artefacts (FibGpu *gpu, FibImage *levelled, const FibSurvey *survey, const FibRecipe *recipe,
                    GPtrArray *bubbles, FibImage **soft)
{
    gboolean of_scratches = wants (recipe, FIB_PARAM_SCRATCHES),
             of_bubbles = wants (recipe, FIB_PARAM_BUBBLES);
    FibImage *mended = fib_image_ref (levelled);

    *soft = fib_grey_for_measuring (gpu, levelled, survey);
    if (!(of_scratches || of_bubbles) || !fib_survey_shows_walls (survey))
        return mended;

    g_autoptr (FibPlane) grey = fib_image_download (gpu, levelled);
    g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (FibRect));

    /* Scratches go first, for a deep one would string bubbles together. */
    if (of_scratches)
        remove_scratches (gpu, *soft, survey, grey, changes);
    take_changes (gpu, survey, grey, changes, &mended, *soft);
    if (of_bubbles)
        fib_bubbles_fill (gpu, *soft, survey, grey, bubbles, changes);
    take_changes (gpu, survey, grey, changes, &mended, *soft);
    return mended;
}
