#include "measure/slit.h"

#include "measure/curve.h"

/* The line is compared with the wall this many blurs to each side. */
#define SHOULDER_BLURS 2.2
/* It may stray from the axis by this share of the band, in steps of this many blurs. */
#define STRAY 0.45
#define LANE_BLURS 0.4
#define MOST_LANES 41
/* Darkness is averaged over this many points to each side before the line is sought. */
#define RUN 4
/* What a change of lane costs, as a share of the contrast. */
#define SWERVE 0.06

/* A line fainter than this has too little darkness to tell where it ends. */
#define USUAL_WIDTH_PX 0.6

/* The texture of a plain wall gives dips of a few per cent of the contrast; a lumen gives 15 or more. */
#define LEAST_DIP 0.09

/* How much darker a point is than the wall beside it, as a share of the contrast: than the mean of the two
 * sides, which is unbiased, or `warily` than the darker, which finds nothing at the rim of an open pocket. */
static double
dip_at (const FibScene *scene, FibPoint at, FibPoint normal, gboolean warily)
{
    double shoulder = SHOULDER_BLURS * scene->edge.blur_px;
    double right = fib_scene_grey (scene, fib_point_step (at, normal, shoulder));
    double left = fib_scene_grey (scene, fib_point_step (at, normal, -shoulder));
    return ((warily ? MIN (left, right) : (left + right) / 2) - fib_scene_grey (scene, at)) / scene->contrast;
}

/* The width of an empty gap that, blurred, gives a dip of 1. */
static double
width_of_dip (const FibScene *scene)
{
    return sqrt (2 * G_PI) * scene->edge.blur_px / (1 - exp (-SHOULDER_BLURS * SHOULDER_BLURS / 2));
}

/* For each point of the axis, the lane on the way with the most darkness, by dynamic programming. */
static int *
darkest_lanes (const double *dips, int count, int lanes)
{
    g_autofree double *totals = g_new0 (double, (gsize) count *lanes);
    g_autofree gint8 *swerves = g_new0 (gint8, (gsize) count * lanes);
    int *chosen = g_new0 (int, count);

    for (int i = 0; i < count; i++) {
        for (int lane = 0; lane < lanes; lane++) {
            double best = i ? totals[(i - 1) * lanes + lane] : 0, dip = 0;
            for (int way = -1; way <= 1 && i; way += 2) {
                if (lane + way >= 0 && lane + way < lanes &&
                    totals[(i - 1) * lanes + lane + way] - SWERVE > best) {
                    best = totals[(i - 1) * lanes + lane + way] - SWERVE;
                    swerves[i * lanes + lane] = (gint8) way;
                }
            }
            for (int k = MAX (0, i - RUN); k <= MIN (count - 1, i + RUN); k++)
                dip += dips[k * lanes + lane];
            totals[i * lanes + lane] = best + dip / (2 * RUN + 1);
        }
    }
    for (int lane = 0; lane < lanes; lane++)
        if (totals[(count - 1) * lanes + lane] > totals[(count - 1) * lanes + chosen[count - 1]])
            chosen[count - 1] = lane;
    for (int i = count - 1; i > 0; i--)
        chosen[i - 1] = chosen[i] + swerves[i * lanes + chosen[i]];
    return chosen;
}

FibSlit *
fib_slit_new (const FibScene *scene, const FibPath *axis, double band_px, double wall_px)
{
    double lane_px = MAX (LANE_BLURS * scene->edge.blur_px, 2 * STRAY * band_px / (MOST_LANES - 1));
    int middle = (int) (STRAY * band_px / lane_px), lanes = 2 * middle + 1;
    g_autofree double *dips = g_new0 (double, (gsize) axis->count *lanes);

    for (int i = 0; i < axis->count; i++) {
        FibPoint normal = fib_curve_normal (axis, i, 2);
        for (int lane = 0; lane < lanes; lane++)
            dips[i * lanes + lane] = dip_at (
                scene, fib_point_step (axis->points[i], normal, (lane - middle) * lane_px), normal, TRUE);
    }

    g_autofree int *chosen = darkest_lanes (dips, axis->count, lanes);
    FibSlit *slit = g_new (FibSlit, 1);
    *slit = (FibSlit){ fib_path_copy (axis), g_new0 (double, axis->count) };
    for (int i = 0; i < axis->count; i++)
        slit->line->points[i] =
            fib_point_step (axis->points[i], fib_curve_normal (axis, i, 2), (chosen[i] - middle) * lane_px);
    fib_curve_smooth (slit->line, 2 * RUN);

    /* In a thin band the outer faces dim the shoulders, or with a rim brighten them, even without a line. */
    double shoulder = SHOULDER_BLURS * scene->edge.blur_px;
    double plain = fib_edge_level (&scene->edge, wall_px - shoulder) +
                   fib_edge_level (&scene->edge, wall_px + shoulder) -
                   2 * fib_edge_level (&scene->edge, wall_px);
    if (wall_px < 1.5 * shoulder)
        plain = 0;
    for (int i = 0; i < axis->count; i++)
        slit->widths[i] =
            width_of_dip (scene) *
            (dip_at (scene, slit->line->points[i], fib_curve_normal (slit->line, i, 2), FALSE) - plain);
    return slit;
}

void
fib_slit_free (FibSlit *slit)
{
    fib_path_free (slit->line);
    g_free (slit->widths);
    g_free (slit);
}

double
fib_slit_width (const FibSlit *slit, int first, int last)
{
    double sum = 0;
    for (int i = MIN (first, last); i <= MAX (first, last); i++)
        sum += slit->widths[i];
    return sum / (ABS (last - first) + 1);
}

/* Seeking the darkest line finds one in noise too, and the more so the shorter it is. */
double
fib_slit_least_width (const FibScene *scene, int length)
{
    double noise = scene->noise / scene->contrast;
    return width_of_dip (scene) * MAX (LEAST_DIP, noise * (0.5 + 4 / sqrt (MAX (1, length))));
}

int
fib_slit_end (const FibSlit *slit, int from, int way, double wall_px)
{
    int tip = way > 0 ? slit->line->count - 1 : 0, room = ABS (tip - from);
    int least = MAX (0, room - (int) (2 * wall_px)), most = MAX (0, room - (int) (wall_px / 2));
    double half = fib_slit_width (slit, from, from + way * MAX (least, room / 2)) / 2, sum = 0,
           best = -INFINITY;
    int end = from;

    for (int step = least; step <= most; step++) {
        double off_usual = (room - step - wall_px) / wall_px;
        sum += slit->widths[from + way * step] - half;

        double score = sum - 4 * MAX (half, USUAL_WIDTH_PX / 2) * off_usual * off_usual;
        if (score > best) {
            best = score;
            end = from + way * step;
        }
    }
    return end;
}
