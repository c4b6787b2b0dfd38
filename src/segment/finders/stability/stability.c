#include "segment/finders/stability/stability.h"

#include "ops/filter/threshold.h"
#include "segment/finders/stability/basins.h"
#include "segment/finders/stability/leak.h"

/* A small change of threshold: about the noise that the filters leave. The narrowest true splits have their
 * saddles further down than the upper bound; the lower one is for quiet images. */
#define TOLERANCE_NOISES 0.5
#define LEAST_TOLERANCE_CONTRAST 0.1
#define MOST_TOLERANCE_CONTRAST 0.15

/* A hole is noise if its basin holds less water than this many pixels, each as deep as the noise. */
#define NOISE_VOLUME_PX 4

/* Somewhere along a thousand walls, noise alone digs a saddle this far under the walls' level. */
#define DEEPEST_DIP_NOISES 2

/* A lumen covers this much of the ellipse with its moments; the cusped gap between fibres covers less. */
#define LEAST_ROUNDNESS 0.85

/* A narrower basin is a blurred line: a seam or a slit. */
#define LEAST_LUMEN_WIDTH_PX 4

/* Blur lowers the crest of a wall this thin to within reach of the noise. In a thicker one a gap is real. */
#define THIN_WALL_PX 4.5

/* The saddle of a narrow split in a thin wall may reach the band's lowest slab, so that is left to a person.
 */
#define LOWEST_MENDED_SLAB (FIB_SLAB_BOTTOM + 2)

typedef struct {
    const FibSection *section;
    const FibPlane *grey;
    FibBits *mask;
    GArray *notes;
    int tolerance;
    gboolean may_mend;
} Job;

/* The least grey level of the slab in which the crop's basin spills. */
static double
saddle_level (const Job *job, const FibRelief *relief)
{
    double slabs = relief->saddles[relief->seed] - FIB_SLAB_THRESHOLD;
    return job->section->threshold + job->tolerance * slabs / (FIB_SLAB_TOP - FIB_SLAB_THRESHOLD);
}

static double
get_grey (const Job *job, const FibRelief *relief, int pixel)
{
    FibRect area = relief->area;
    return fib_plane_get (job->grey, area.x + pixel % area.width, area.y + pixel / area.width);
}

static void
set_pixel (const Job *job, const FibRelief *relief, int pixel)
{
    FibRect area = relief->area;
    fib_bits_set (job->mask, area.x + pixel % area.width, area.y + pixel / area.width);
}

static gboolean
lies_by_resin (const FibRelief *relief)
{
    for (int i = 0; i < relief->area.width * relief->area.height; i++)
        if (relief->saddles[i] == FIB_SLAB_BOTTOM)
            return TRUE;
    return FALSE;
}

/* A shallow hole that spills into a valley within the wall, not into resin, is part of a seam. */
static void
settle_hole (const Job *job, const FibRelief *relief)
{
    g_autoptr (GArray) basin = fib_relief_fill_basin (relief);
    int saddle = relief->saddles[relief->seed];
    double volume = 0;

    for (guint i = 0; i < basin->len; i++)
        volume += saddle_level (job, relief) - get_grey (job, relief, g_array_index (basin, int, i));
    if (volume > NOISE_VOLUME_PX * job->section->survey->noise ||
        (saddle < FIB_SLAB_TOP && !lies_by_resin (relief)))
        return;
    for (guint i = 0; i < basin->len; i++)
        if (relief->slabs[g_array_index (basin, int, i)] < FIB_SLAB_THRESHOLD)
            set_pixel (job, relief, g_array_index (basin, int, i));
}

static gboolean
looks_like_lumen (const FibRelief *relief, const GArray *basin)
{
    double x = 0, y = 0, xx = 0, yy = 0, xy = 0, count = basin->len;

    for (guint i = 0; i < basin->len; i++) {
        int column = g_array_index (basin, int, i) % relief->area.width;
        int row = g_array_index (basin, int, i) / relief->area.width;
        x += column / count;
        y += row / count;
        xx += column / count * column;
        yy += row / count * row;
        xy += column / count * row;
    }

    double mean = (xx - x * x + yy - y * y) / 2, spread = hypot ((xx - x * x - yy + y * y) / 2, xy - x * y);
    double length = 4 * sqrt (mean + spread), width = 4 * sqrt (MAX (0, mean - spread));
    return width >= LEAST_LUMEN_WIDTH_PX && count >= LEAST_ROUNDNESS * G_PI / 4 * length * width;
}

static void
add_note (const Job *job, const FibLeak *leak, FibDoubts doubt, FibRemedy remedy, const FibPoint points[2])
{
    FibNote note = fib_note_at (leak->along[0]);

    note.doubts = doubt;
    note.alternative = (FibAlternative){ remedy, { points[0], points[1] } };
    g_array_append_val (job->notes, note);
}

static gboolean
all_in_thin_wall (const GArray *leaks)
{
    for (guint i = 0; i < leaks->len; i++)
        if (g_array_index (leaks, FibLeak, i).wall_px > THIN_WALL_PX)
            return FALSE;
    return TRUE;
}

static void
settle_open_wall (const Job *job, const FibRelief *relief, const GArray *leaks)
{
    gboolean mend =
        job->may_mend && relief->saddles[relief->seed] >= LOWEST_MENDED_SLAB && all_in_thin_wall (leaks);

    for (guint i = 0; i < leaks->len; i++) {
        const FibLeak *leak = &g_array_index (leaks, FibLeak, i);
        for (guint k = 0; mend && k < leak->dam->len; k++)
            set_pixel (job, relief, g_array_index (leak->dam, int, k));
        if (!mend)
            add_note (job, leak, FIB_DOUBT_FALSE_BREAK, FIB_REMEDY_MEND, leak->along);
    }
}

static void
settle_closed_wall (const Job *job, const FibRelief *relief, const GArray *basin)
{
    const FibSurvey *survey = job->section->survey;
    double noise_floor = survey->resin + survey->contrast - DEEPEST_DIP_NOISES * survey->noise;

    if (saddle_level (job, relief) > MAX (noise_floor, job->section->threshold))
        return;

    g_autoptr (GArray) leaks = fib_leaks_find (relief, basin, job->mask, job->grey, TRUE);
    for (guint i = 0; i < leaks->len; i++) {
        const FibLeak *leak = &g_array_index (leaks, FibLeak, i);
        if (leak->wall_px > THIN_WALL_PX)
            add_note (job, leak, FIB_DOUBT_HIDDEN_BREAK, FIB_REMEDY_SEPARATE, leak->across);
    }
}

static void
settle_lumen (const Job *job, const FibRelief *relief)
{
    int saddle = relief->saddles[relief->seed];
    if (saddle == FIB_SLAB_BOTTOM || saddle == FIB_SLAB_TOP)
        return;

    g_autoptr (GArray) basin = fib_relief_fill_basin (relief);
    if (!looks_like_lumen (relief, basin))
        return;

    g_autoptr (GArray) gaps = fib_leaks_find (relief, basin, job->mask, job->grey, FALSE);
    if (gaps->len > 0)
        settle_open_wall (job, relief, gaps);
    else
        settle_closed_wall (job, relief, basin);
}

static GArray *
reliefs_new (void)
{
    GArray *reliefs = g_array_new (FALSE, FALSE, sizeof (FibRelief));
    g_array_set_clear_func (reliefs, fib_relief_clear);
    return reliefs;
}

static void
settle_each (const Job *job, GArray *reliefs, void (*settle) (const Job *, const FibRelief *))
{
    if (reliefs->len > 0 && fib_reliefs_survey (reliefs, job->section, job->grey, job->tolerance))
        for (guint i = 0; i < reliefs->len; i++)
            settle (job, &g_array_index (reliefs, FibRelief, i));
}

FibImage *
fib_settle_mask (const FibSection *section, GArray *notes)
{
    const FibSurvey *survey = section->survey;
    int tolerance =
        (int) ceil (CLAMP (TOLERANCE_NOISES * survey->noise, LEAST_TOLERANCE_CONTRAST * survey->contrast,
                           MOST_TOLERANCE_CONTRAST * survey->contrast));
    gboolean may_mend = fib_recipe_int (section->recipe, FIB_PARAM_THRESHOLD_METHOD) != FIB_THRESHOLD_MANUAL;
    g_autoptr (GArray) holes = reliefs_new ();
    g_autoptr (GArray) lumens = reliefs_new ();

    if (tolerance <= 0 || !fib_survey_shows_walls (survey))
        return fib_image_ref (section->mask);
    if (may_mend)
        fib_basins_find_holes (section, holes);
    fib_basins_find_unsure (section, tolerance, lumens);
    if (holes->len == 0 && lumens->len == 0)
        return fib_image_ref (section->mask);

    g_autoptr (FibPlane) grey = fib_image_download (section->gpu, section->filtered);
    g_auto (FibBits) mask = fib_bits_download (section->gpu, section->mask);
    Job job = { section, grey, &mask, notes, tolerance, may_mend };
    settle_each (&job, holes, settle_hole);
    settle_each (&job, lumens, settle_lumen);
    return fib_bits_upload (section->gpu, &mask, grey->width, grey->height);
}
