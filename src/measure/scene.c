#include "measure/scene.h"

#include "base/parallel.h"
#include "base/sample.h"
#include "measure/curve.h"
#include "measure/face.h"

/* A polygon on pixel edges is this much longer than the smooth curve, averaged over all directions. */
#define STAIRCASE (4 / G_PI)

/* The blur of a sharp micrograph after the light smoothing, and the limits of what is believed. */
#define USUAL_BLUR_PX 1.25
#define LEAST_BLUR_PX 0.6

/* The mean profile across faces runs this many blurs out, and as far in as the walls allow, in steps of a
 * quarter blur. It stops short of the wall's other face by a clearance. */
#define OUTSIDE_BLURS 4
#define INSIDE_BLURS 5
#define CLEAR_BLURS 3
#define STEPS_A_BLUR 4
#define PROFILE_POINTS ((OUTSIDE_BLURS + INSIDE_BLURS) * STEPS_A_BLUR + 1)
static const double inside_blurs[] = { INSIDE_BLURS, 3.5, 2, 1 };

/* The labels know the other face less well than the grey shows it, as if it were this much more blurred. */
#define FAR_FACE_SPREAD 1.15

/* Rough fits follow each other until the blur changes by less than this share. */
#define SETTLED_BLUR 0.15
#define MOST_ROUGH_FITS 4

/* Enough face for a mean profile that is good to a thousandth of the contrast, and the least to try. */
#define ENOUGH_FACE_PX 16000
#define LEAST_CROSSINGS 60
/* A deep profile is given up for a shallower one if it has fewer crossings than this share of that face. */
#define AMPLE_SHARE 0.025

double
fib_trace_thickness (const FibTrace *trace)
{
    double length = fib_path_length (trace->outer);
    for (guint i = 0; i < trace->holes->len; i++)
        length += fib_path_length (trace->holes->pdata[i]);
    return 2 * STAIRCASE * trace->size / length;
}

FibTrace
fib_trace_copy (const FibTrace *trace)
{
    return (FibTrace){ trace->label, trace->size, trace->box, fib_path_copy (trace->outer),
                       fib_paths_copy (trace->holes) };
}

void
fib_trace_clear (FibTrace *trace)
{
    g_clear_pointer (&trace->outer, fib_path_free);
    g_clear_pointer (&trace->holes, g_ptr_array_unref);
}

void
fib_trace_move (FibTrace *trace, int x, int y)
{
    trace->box.x += x;
    trace->box.y += y;
    fib_path_move (trace->outer, (FibPoint){ x, y });
    for (guint i = 0; i < trace->holes->len; i++)
        fib_path_move (trace->holes->pdata[i], (FibPoint){ x, y });
}

typedef struct {
    const FibTrace *trace;
    double thickness;
} Ranked;

static int
compare_thickness (gconstpointer first, gconstpointer second)
{
    const Ranked *a = first, *b = second;
    if (a->thickness != b->thickness)
        return a->thickness < b->thickness ? 1 : -1;
    return a->trace->label < b->trace->label ? -1 : 1;
}

/* The median over wall pixels, so that many specks count for little. */
static double
typical_thickness (const GArray *ranked)
{
    double total = 0, so_far = 0;

    for (guint i = 0; i < ranked->len; i++)
        total += g_array_index (ranked, Ranked, i).trace->size;
    for (guint i = 0; i < ranked->len; i++) {
        so_far += g_array_index (ranked, Ranked, i).trace->size;
        if (2 * so_far >= total)
            return g_array_index (ranked, Ranked, i).thickness;
    }
    return 0;
}

/* An object without a lumen may be two walls, and the dark line between them would pass for a rim. */
static int
walls_across (const FibTrace *trace)
{
    return fib_path_area (trace->outer) > 1.1 * trace->size ? 1 : 2;
}

typedef struct {
    double sums[PROFILE_POINTS];
    double far_faces[PROFILE_POINTS]; /* the share of the contrast that the walls' other faces take away */
    double inside_blurs;
    int crossings;
} MeanProfile;

static void
add_crossings (MeanProfile *mean, const FibScene *scene, const FibTrace *trace, const FibPath *ring)
{
    g_autoptr (FibPath) face = fib_face_from_pixels (ring);
    double blur = scene->edge.blur_px, wall = (mean->inside_blurs + CLEAR_BLURS) * blur,
           gap = (OUTSIDE_BLURS + CLEAR_BLURS) * blur;

    double area = fib_path_area (face);
    int walls = walls_across (trace);

    /* Where a face is placed follows the noise a little, and so would a profile taken from it. */
    fib_face_place (face, scene, trace->label, INFINITY);
    fib_curve_smooth (face, 4);

    /* The threshold has put the other face as far out as this one. */
    double swelling = (area - fib_path_area (face)) / fib_path_length (face);
    for (int i = 0; i < face->count; i += 2) {
        FibPoint at = face->points[i], normal = fib_curve_normal (face, i, 3);
        FibRoom room = fib_face_room (scene, trace->label, at, normal, 2 * wall + gap);
        room.wall_px /= walls;
        if (room.wall_px - swelling < wall || room.gap_px < gap)
            continue;
        for (int k = 0; k < PROFILE_POINTS; k++) {
            double depth = ((double) k / STEPS_A_BLUR - OUTSIDE_BLURS) * blur;
            mean->sums[k] += fib_scene_grey (scene, fib_point_step (at, normal, -depth));
            mean->far_faces[k] +=
                fib_edge_level (&scene->edge, (depth - room.wall_px + swelling) / FAR_FACE_SPREAD);
        }
        mean->crossings++;
    }
}

typedef struct {
    const FibScene *scene;
    const FibTrace *trace;
    const FibPath *ring;
    MeanProfile mean;
} RingProfile;

static void
profile_ring (guint index, gpointer rings)
{
    RingProfile *own = &g_array_index ((GArray *) rings, RingProfile, index);
    add_crossings (&own->mean, own->scene, own->trace, own->ring);
}

/* From the thickest walls. The rings are added up in order, so the sums do not depend on the threads. */
static MeanProfile
mean_profile (const FibScene *scene, const GArray *ranked, double inside, double enough_px)
{
    MeanProfile mean = { .inside_blurs = inside };
    g_autoptr (GArray) rings = g_array_new (FALSE, FALSE, sizeof (RingProfile));
    double least_px = (inside + CLEAR_BLURS - 1) * scene->edge.blur_px, length = 0;

    for (guint i = 0; i < ranked->len && length < enough_px; i++) {
        const Ranked *object = &g_array_index (ranked, Ranked, i);
        for (guint k = 0;
             object->thickness >= least_px && k <= object->trace->holes->len && length < enough_px; k++) {
            const FibPath *ring = k ? object->trace->holes->pdata[k - 1] : object->trace->outer;
            g_array_append_vals (rings, &(RingProfile){ scene, object->trace, ring, mean }, 1);
            length += fib_path_length (ring);
        }
    }
    fib_parallel_for (rings->len, profile_ring, rings, NULL);
    for (guint i = 0; i < rings->len; i++) {
        const MeanProfile *part = &g_array_index (rings, RingProfile, i).mean;
        for (int k = 0; k < PROFILE_POINTS; k++) {
            mean.sums[k] += part->sums[k];
            mean.far_faces[k] += part->far_faces[k];
        }
        mean.crossings += part->crossings;
    }
    return mean;
}

static void
fit_edge (FibScene *scene, const GArray *ranked, double enough_px)
{
    MeanProfile mean = { 0 };
    double blur = scene->edge.blur_px;

    for (gsize i = 0; i < G_N_ELEMENTS (inside_blurs) && mean.crossings < enough_px * AMPLE_SHARE; i++) {
        MeanProfile shallower = mean_profile (scene, ranked, inside_blurs[i], enough_px);
        if (shallower.crossings > 2 * mean.crossings)
            mean = shallower;
    }

    if (mean.crossings < LEAST_CROSSINGS)
        return;
    /* Left in, the fall towards the other face would pass for a rim at this one. */
    int last = (int) ((OUTSIDE_BLURS + mean.inside_blurs) * STEPS_A_BLUR);
    double contrast = (mean.sums[last] - mean.sums[0]) / mean.crossings;
    for (int k = 0; k <= last; k++)
        mean.sums[k] = (mean.sums[k] + contrast * mean.far_faces[k]) / mean.crossings;

    FibEdge fitted = scene->edge;
    fib_edge_fit (&fitted, mean.sums, last + 1, -OUTSIDE_BLURS * blur, blur / STEPS_A_BLUR,
                  scene->noise / scene->contrast);
    if (fitted.blur_px >= LEAST_BLUR_PX && fitted.blur_px <= MAX (USUAL_BLUR_PX, scene->wall_px / 2))
        scene->edge = fitted;
}

void
fib_scene_calibrate (FibScene *scene, const FibTrace *traces, guint count, FibCalibration how)
{
    g_autoptr (GArray) ranked = g_array_sized_new (FALSE, FALSE, sizeof (Ranked), count);
    FibFacePlacing placing = scene->placing;

    for (guint i = 0; i < count; i++)
        g_array_append_vals (ranked, &(Ranked){ &traces[i], fib_trace_thickness (&traces[i]) }, 1);
    g_array_sort (ranked, compare_thickness);
    scene->wall_px = typical_thickness (ranked);
    for (guint i = 0; i < count; i++)
        g_array_index (ranked, Ranked, i).thickness /= walls_across (g_array_index (ranked, Ranked, i).trace);
    g_array_sort (ranked, compare_thickness);

    scene->placing = FIB_FACES_BY_OWN_LEVELS;
    fib_edge_init (&scene->edge, USUAL_BLUR_PX, 0, 0);
    for (int round = 0; round < MOST_ROUGH_FITS; round++) {
        double before = scene->edge.blur_px;
        fit_edge (scene, ranked, ENOUGH_FACE_PX / 8.0);
        fib_edge_init (&scene->edge, scene->edge.blur_px, 0, 0);
        if (fabs (scene->edge.blur_px / before - 1) < SETTLED_BLUR)
            break;
    }
    if (how == FIB_CALIBRATE_FULLY)
        fit_edge (scene, ranked, ENOUGH_FACE_PX);
    scene->placing = placing;
}
