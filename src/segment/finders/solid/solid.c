#include "segment/finders/solid/solid.h"

#include "base/sample.h"
#include "ops/filter/threshold.h"
#include "ops/label/map.h"
#include "ops/morphology/distance.h"
#include "segment/finders/solid/blobs.h"
#include "segment/finders/solid/relief.h"

/* A hole under this share of the squared radius is a pore or noise. The gap between three discs has 0.16. */
#define PORE_AREA 0.05
/* Nearly all pixels of a disc are nearer to its edge than its radius. */
#define RADIUS_QUANTILE 0.98
#define RADIUS_STRIDE 7
/* Cores lie above a level this far under the fibres' own, as shares of the contrast and the noise,
 * where even blurred gaps between them show. */
#define CORE_MARGIN 0.15
#define CORE_NOISES 1.8
/* The gaps have closed at the threshold if fibres are under the first radius; or if their cores are under the
 * second, and so much thinner than the clumps that they form. */
#define SMALL_RADIUS_PX 5.5
#define SMALL_CORE_PX 8
#define CLUMPING 1.6
/* Packed more closely still, even cores merge, and only blobs tell the size. They count under the first
 * radius, or if the clumps are thicker than they. Within cores above the second, they are texture. */
#define SMALL_BLOB_PX 7
#define MOST_MERGED_CORE_PX 16
/* A fibre reaches no further than this beyond its core. */
#define RIM_PX 1

/* Noise that survives the filters comes in smaller clumps than this. */
#define LEAST_OBJECT_PX 5
/* A speck has under a third of the usual diameter. */
#define FINES_AREA 0.11
/* Signs of two fibres: a second summit with this share of the prominence needed, or an area under this share
 * of the ellipse that has the same moments. The pixel grid takes away a little more from a small object. */
#define DOUBTFUL_RIVAL 0.6
#define LEAST_FULLNESS 0.975
#define GRID_FULLNESS_PX 1.5

typedef struct {
    double area, x, y, xx, xy, yy;
} Moments;

static FibImage *
find_cores (const FibSection *section)
{
    const FibSurvey *survey = section->survey;
    FibGpu *gpu = section->gpu;
    double core =
        survey->resin + survey->contrast - MAX (CORE_MARGIN * survey->contrast, CORE_NOISES * survey->noise);
    g_autoptr (FibImage) soft = fib_image_upload (gpu, FIB_IMAGE_GREY, section->soft);

    return fib_threshold (gpu, soft, MAX (section->threshold, (int) core));
}

static double
usual_radius (FibGpu *gpu, const FibImage *mask)
{
    g_autoptr (FibImage) image = fib_distance_to_background (gpu, mask);
    g_autoptr (FibPlane) plane = fib_image_download (gpu, image);
    g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (double));

    for (gsize i = 0; i < fib_plane_count (plane); i += RADIUS_STRIDE) {
        double distance = ((const float *) plane->pixels)[i];
        if (distance > 0 && isfinite (distance))
            g_array_append_val (samples, distance);
    }
    return samples->len ? fib_quantile ((double *) (void *) samples->data, samples->len, RADIUS_QUANTILE) : 0;
}

/* A single pore would turn a disc's one summit into a ring of them. */
static FibImage *
fill_pores (FibGpu *gpu, const FibImage *mask, double radius)
{
    double most = PORE_AREA * radius * radius;
    g_autoptr (FibLabelling) parts = fib_label (
        gpu, mask,
        (FibLabelOptions){ .connectivity = 4, .background = FIB_NO_BACKGROUND, .unpainted = TRUE });
    g_autofree guint16 *values = g_new0 (guint16, parts->count + 1);

    for (guint i = 0; i < parts->count; i++)
        values[i] = parts->regions[i].value || parts->regions[i].size < most;
    return fib_labels_map (gpu, parts, values);
}

/* By label. */
static Moments *
take_moments (const FibPlane *labels, guint count)
{
    Moments *moments = g_new0 (Moments, count + 1);

    for (int y = 0; y < labels->height; y++) {
        const guint32 *row = fib_plane_row (labels, y);
        for (int x = 0; x < labels->width; x++) {
            Moments *m = &moments[row[x]];
            if (row[x])
                *m = (Moments){
                    m->area + 1,           m->x + x, m->y + y, m->xx + (double) x * x, m->xy + (double) x * y,
                    m->yy + (double) y * y
                };
        }
    }
    return moments;
}

/* No shape of the same moments has more area than an ellipse. */
static gboolean
is_ellipse (const Moments *m)
{
    double x = m->x / m->area, y = m->y / m->area, of_pixel = 1 / 12.0;
    double xx = m->xx / m->area - x * x + of_pixel, yy = m->yy / m->area - y * y + of_pixel,
           xy = m->xy / m->area - x * y;

    return m->area + GRID_FULLNESS_PX > LEAST_FULLNESS * 4 * G_PI * sqrt (xx * yy - xy * xy);
}

static int
compare_areas (gconstpointer first, gconstpointer second)
{
    const double *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

/* The median by diameter, which neither many specks nor one great clump can carry. */
static double
usual_area (const Moments *moments, guint count)
{
    g_autoptr (GArray) areas = g_array_new (FALSE, FALSE, sizeof (double));
    double left = 0;

    for (guint label = 1; label <= count; label++) {
        g_array_append_val (areas, moments[label].area);
        left += sqrt (moments[label].area) / 2;
    }
    g_array_sort (areas, compare_areas);
    for (guint i = 0; i < count; i++) {
        left -= sqrt (g_array_index (areas, double, i));
        if (left <= 0)
            return g_array_index (areas, double, i);
    }
    return 0;
}

static void
drop_noise (FibPlane *labels, const Moments *moments)
{
    guint32 *pixels = labels->pixels;

    for (gsize i = 0; i < fib_plane_count (labels); i++)
        if (moments[pixels[i]].area < LEAST_OBJECT_PX)
            pixels[i] = 0;
}

static void
note_hills (const GArray *hills, const Moments *moments, double least_fibre, GArray *notes)
{
    for (guint i = 0; i < hills->len; i++) {
        const FibHill *hill = &g_array_index (hills, FibHill, i);
        FibNote note = fib_note_at (hill->summit);

        note.kind = moments[i + 1].area < least_fibre ? FIB_CLASS_FINES : FIB_CLASS_SOLID;
        if (note.kind == FIB_CLASS_SOLID && (hill->rival > DOUBTFUL_RIVAL || !is_ellipse (&moments[i + 1])))
            note.doubts = FIB_DOUBT_TWO_FIBRES;
        g_array_append_val (notes, note);
    }
}

static void
gauge_fibres (const FibSection *section)
{
    g_autoptr (FibImage) cores = find_cores (section);
    double whole = usual_radius (section->gpu, section->mask), core = usual_radius (section->gpu, cores);
    double blob = core < MOST_MERGED_CORE_PX ? fib_blobs_radius (section) : 0;
    gboolean merged = blob > 0 && (blob < SMALL_BLOB_PX || whole > blob);

    section->gauge->solid.radius_px = MIN (merged ? blob : INFINITY, core + RIM_PX);
    section->gauge->solid.blurred =
        merged || whole < SMALL_RADIUS_PX || (core < SMALL_CORE_PX && whole > CLUMPING * core);
}

FibSegmentation *
fib_segment_solid (const FibSection *section)
{
    FibGauge *gauge = section->gauge;

    if (!gauge->taken)
        gauge_fibres (section);

    double radius = gauge->solid.radius_px;
    g_autoptr (FibImage) solids = fill_pores (section->gpu, section->mask, radius);
    FibProminence needed = { 0 }, never = { INFINITY };
    g_autoptr (FibPlane) relief = gauge->solid.blurred
                                      ? fib_relief_of_blobs (section, solids, radius, &needed)
                                      : fib_relief_of_distance (section, solids, &needed);
    g_autoptr (GArray) hills = g_array_new (FALSE, FALSE, sizeof (FibHill));
    g_autoptr (FibPlane) labels =
        fib_hills_label (relief, fib_section_wants (section, FIB_PARAM_SEPARATE) ? needed : never, hills);
    g_autofree Moments *moments = take_moments (labels, hills->len);

    if (!gauge->taken)
        gauge->solid.usual_area_px = usual_area (moments, hills->len);
    drop_noise (labels, moments);
    FibSegmentation *segmentation = fib_segmentation_new_from_labels (labels, hills->len);
    note_hills (hills, moments, FINES_AREA * gauge->solid.usual_area_px, segmentation->notes);
    return segmentation;
}
