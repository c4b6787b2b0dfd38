#include "measure/curve.h"

#include "base/sample.h"

/* A projection looks this many points past a rise before it gives up. */
#define LOOK_AHEAD 4
#define GAP_SAMPLES 32

FibPath *
fib_curve_resample (const FibPath *path, double step_px)
{
    double length = fib_path_length (path);
    int steps = MAX (path->closed ? 3 : 2, (int) lround (length / step_px));
    int sides = path->closed ? path->count : path->count - 1;
    FibPath *even = fib_path_new (path->closed ? steps : steps + 1, path->closed);
    double side_start = 0, side_length = fib_point_distance (path->points[0], fib_path_at (path, 1));

    for (int i = 0, side = 0; i < even->count; i++) {
        double along = length * i / steps;
        while (side + 1 < sides && side_start + side_length < along) {
            side_start += side_length;
            side++;
            side_length = fib_point_distance (path->points[side], fib_path_at (path, side + 1));
        }
        even->points[i] = fib_point_mix (path->points[side], fib_path_at (path, side + 1),
                                         side_length > 0 ? MIN (1, (along - side_start) / side_length) : 0);
    }
    return even;
}

/* An open path goes on beyond each end as its own image turned half round. */
static FibPoint
extended (const FibPath *path, int index)
{
    if (path->closed || (index >= 0 && index < path->count))
        return fib_path_at (path, index);

    int end = fib_path_index (path, index);
    return fib_point_mix (fib_path_at (path, 2 * end - index), path->points[end], 2);
}

/* Both coordinates in one register. */
typedef double Pair __attribute__ ((vector_size (2 * sizeof (double)), aligned (sizeof (double))));

void
fib_curve_blur (FibPath *path, double sigma)
{
    int reach = (int) ceil (3 * sigma);
    g_autofree double *weights = g_new0 (double, reach + 1);
    g_autofree Pair *padded = g_new0 (Pair, path->count + 2 * reach);
    double total = 1;

    for (int k = 1; k <= reach; k++) {
        weights[k] = exp (-k * k / (2 * sigma * sigma));
        total += 2 * weights[k];
    }
    for (int i = 0; i < path->count + 2 * reach; i++) {
        FibPoint point = extended (path, i - reach);
        padded[i] = (Pair){ point.x, point.y };
    }
    for (int i = 0; i < path->count; i++) {
        const Pair *centre = &padded[i + reach];
        Pair sum = *centre;
        for (int k = 1; k <= reach; k++)
            sum += weights[k] * (centre[-k] + centre[k]);
        sum /= total;
        path->points[i] = (FibPoint){ sum[0], sum[1] };
    }
}

void
fib_curve_smooth (FibPath *path, double sigma)
{
    fib_curve_blur (path, sigma);

    g_autoptr (FibPath) twice = fib_path_copy (path);
    fib_curve_blur (twice, sigma);
    for (int i = 0; i < path->count; i++)
        path->points[i] = fib_point_mix (twice->points[i], path->points[i], 2);
}

FibPath *
fib_curve_part (const FibPath *path, int first, int last)
{
    FibPath *part = fib_path_new (ABS (last - first) + 1, FALSE);
    for (int i = 0; i < part->count; i++)
        part->points[i] = fib_path_at (path, last >= first ? first + i : first - i);
    return part;
}

static double
squared_distance (FibPoint a, FibPoint b)
{
    FibPoint d = fib_point_sub (a, b);
    return fib_point_dot (d, d);
}

int
fib_curve_nearest (const FibPath *path, FibPoint point)
{
    int nearest = 0;
    double least = INFINITY;

    for (int i = 0; i < path->count; i++) {
        double squared = squared_distance (path->points[i], point);
        if (squared < least) {
            least = squared;
            nearest = i;
        }
    }
    return nearest;
}

int
fib_curve_nearest_around (const FibPath *path, FibPoint point, int index, int reach)
{
    if (path->count <= 2 * reach)
        return fib_curve_nearest (path, point);

    g_autoptr (FibPath) part = fib_curve_part (path, index - reach, index + reach);
    return fib_path_index (path, index - reach + fib_curve_nearest (part, point));
}

static FibPoint
onto_side (FibPoint a, FibPoint b, FibPoint point)
{
    double squared = squared_distance (a, b);
    double share = squared > 0 ? fib_point_dot (fib_point_sub (point, a), fib_point_sub (b, a)) / squared : 0;
    return fib_point_mix (a, b, CLAMP (share, 0, 1));
}

FibPoint
fib_curve_project (const FibPath *path, FibPoint point, int *index)
{
    int best = *index;
    double least = squared_distance (fib_path_at (path, best), point);

    for (int way = -1; way <= 1; way += 2) {
        for (int i = *index + way, last_gain = *index; ABS (i - last_gain) <= LOOK_AHEAD; i += way) {
            double squared = squared_distance (fib_path_at (path, i), point);
            if (squared < least) {
                least = squared;
                best = last_gain = i;
            }
        }
    }
    *index = fib_path_index (path, best);

    FibPoint before = onto_side (fib_path_at (path, *index - 1), path->points[*index], point);
    FibPoint after = onto_side (path->points[*index], fib_path_at (path, *index + 1), point);
    return squared_distance (before, point) < squared_distance (after, point) ? before : after;
}

double
fib_curve_cast (const FibPath *path, FibPoint from, FibPoint direction)
{
    double nearest = INFINITY;

    for (int i = 0; i < path->count; i++) {
        FibPoint a = fib_point_sub (path->points[i], from),
                 b = fib_point_sub (fib_path_at (path, i + 1), from);
        double side_a = fib_point_cross (direction, a), side_b = fib_point_cross (direction, b);
        if ((side_a < 0) == (side_b < 0))
            continue;

        double along = fib_point_dot (direction, fib_point_mix (a, b, side_a / (side_a - side_b)));
        if (along >= 0 && along < nearest)
            nearest = along;
    }
    return nearest;
}

double
fib_curve_gap (const FibPath *path, const FibPath *other, double share)
{
    double gaps[GAP_SAMPLES];

    for (int i = 0; i < GAP_SAMPLES; i++) {
        FibPoint point = path->points[(gint64) i * path->count / GAP_SAMPLES];
        gaps[i] = fib_point_distance (point, other->points[fib_curve_nearest (other, point)]);
    }
    return fib_quantile (gaps, GAP_SAMPLES, share);
}

FibPath *
fib_curve_bridge (const FibPath *from, const FibPath *to)
{
    FibPoint ends[2] = { from->points[0], to->points[0] };

    for (int i = 0; i < GAP_SAMPLES; i++) {
        FibPoint end =
            to->points[fib_curve_nearest (to, from->points[(gint64) i * from->count / GAP_SAMPLES])];
        FibPoint start = from->points[fib_curve_nearest (from, end)];
        if (squared_distance (start, end) < squared_distance (ends[0], ends[1])) {
            ends[0] = start;
            ends[1] = end;
        }
    }
    return fib_curve_resample (&(FibPath){ ends, 2, FALSE }, 1);
}
