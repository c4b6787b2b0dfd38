#include "measure/face.h"

#include "base/sample.h"
#include "measure/curve.h"

/* Smoothing that takes the steps out of a pixel outline, and the share of a small ring that it may span. */
#define STEP_SMOOTHING_PX 1.8
#define MOST_SMOOTHED_SHARE (1.0 / 14)
#define LEAST_FACE_POINTS 12

/* The levels of wall and surroundings are read this many blurs from the face, where there is room. */
#define LEVEL_BLURS 3.5
/* A reading counts where blurring leaves this much of the contrast between the two places. */
#define LEAST_SWING 0.55
/* Levels follow the face over this many blurs to each side, but stay near the ring's median, so that a
 * painted stretch or a grain of dust does not carry them off. */
#define LEVEL_WINDOW_BLURS 16
#define LEVEL_FREEDOM 0.3
/* Of the scene's contrast: a face with less has no grey edge. */
#define LEAST_CONTRAST 0.25
/* The edge is sought this many blurs from the labels' own. */
#define SEARCH_BLURS 1.75

FibPath *
fib_face_from_pixels (const FibPath *ring)
{
    g_autoptr (FibPath) steps = fib_curve_resample (ring, 1);

    if (steps->count < LEAST_FACE_POINTS)
        return g_steal_pointer (&steps);
    fib_curve_smooth (steps, MIN (STEP_SMOOTHING_PX, steps->count * MOST_SMOOTHED_SHARE));
    return fib_curve_resample (steps, 1);
}

/* How much shorter the face gets by a bridge from `first` to `last`, if that spans a crack: a narrow, deep
 * inlet whose mouth opens onto an even face. The tip of a flat lumen has no such mouth. */
static double
crack_gain (const FibPath *face, int first, int last, double wall_px)
{
    FibPoint from = fib_path_at (face, first), to = fib_path_at (face, last);
    double mouth = fib_point_distance (from, to), gain = last - first - 1.6 * mouth - 1.5;
    if (gain <= 0 || mouth > 0.4 * wall_px + 3)
        return 0;

    int beside = MAX (3, (int) (wall_px / 2));
    FibPoint depth = fib_point_sub (fib_path_at (face, (first + last) / 2), from);
    double opening =
        fib_point_distance (fib_path_at (face, first - beside), fib_path_at (face, last + beside));
    return fib_point_cross (fib_point_sub (to, from), depth) < 0 && opening > mouth + 1.6 * beside ? gain : 0;
}

typedef struct {
    int first, last;
    double gain;
} Crack;

static Crack
deepest_crack (const FibPath *face, int from, int to, double wall_px)
{
    int longest = MIN ((int) (2.4 * wall_px) + 6, face->count / 4);
    Crack best = { 0 };

    for (int first = from; first < to; first++) {
        /* Where the face runs nearly straight, nothing can gain. */
        if (fib_point_distance (fib_path_at (face, first), fib_path_at (face, first + longest)) >
            0.9 * longest)
            continue;
        for (int last = first + 4; last <= first + longest; last++) {
            double gain = crack_gain (face, first, last, wall_px);
            if (gain > best.gain)
                best = (Crack){ first, last, gain };
        }
    }
    return best;
}

FibPath *
fib_face_close_cracks (const FibPath *face, double wall_px)
{
    g_autoptr (FibPath) closed = fib_path_copy (face);
    int stride = MAX (4, (int) wall_px);

    for (int from = 0; from < face->count; from += stride) {
        if (deepest_crack (closed, from, from + stride, wall_px).gain == 0)
            continue;
        Crack crack = deepest_crack (closed, from, from + 2 * stride, wall_px);
        FibPoint a = fib_path_at (closed, crack.first), b = fib_path_at (closed, crack.last);
        for (int i = crack.first + 1; i < crack.last; i++)
            closed->points[fib_path_index (closed, i)] =
                fib_point_mix (a, b, (double) (i - crack.first) / (crack.last - crack.first));
    }
    return fib_curve_resample (closed, 1);
}

static double
extent (const FibScene *scene, guint32 label, FibPoint at, FibPoint direction, double most_px)
{
    int steps = 0;
    while (steps < most_px && fib_scene_label (scene, fib_point_step (at, direction, steps + 1)) == label)
        steps++;
    return steps ? steps + 0.5 : 0;
}

FibRoom
fib_face_room (const FibScene *scene, guint32 label, FibPoint at, FibPoint normal, double most_px)
{
    return (FibRoom){ extent (scene, label, at, (FibPoint){ -normal.x, -normal.y }, most_px),
                      extent (scene, 0, at, normal, most_px) };
}

/* The share of the contrast at a depth, given the wall's other face and the next wall across the gap. */
static double
expected (const FibEdge *edge, FibRoom room, double depth_px)
{
    return fib_edge_level (edge, depth_px) + fib_edge_level (edge, room.wall_px - depth_px) - 1 +
           fib_edge_level (edge, -room.gap_px - depth_px);
}

/* One point of a face. */
typedef struct {
    FibPoint normal;
    FibRoom room;
    gboolean read;
    double resin, wall; /* the levels that each would have without blur */
} Station;

/* How far along the normal the grey falls through `level`; 0 if it does not nearby. */
static double
find_crossing (const FibScene *scene, FibPoint at, FibPoint normal, FibRoom room, double level)
{
    double blur = scene->edge.blur_px, here = fib_scene_grey (scene, at) - level;
    double step = here > 0 ? blur / 3 : -blur / 3;
    double reach = MIN (SEARCH_BLURS * blur, (here > 0 ? room.gap_px : room.wall_px) / 2);

    for (int i = 1; i * fabs (step) <= reach; i++) {
        double next = fib_scene_grey (scene, fib_point_step (at, normal, i * step)) - level;
        if ((next > 0) != (here > 0))
            return step * (i - next / (next - here));
        here = next;
    }
    return 0;
}

static void
read_levels (Station *station, const FibScene *scene, FibPoint at)
{
    double depth = LEVEL_BLURS * scene->edge.blur_px;
    double in = MIN (depth, station->room.wall_px / 2), out = MIN (depth, station->room.gap_px / 2);
    double share_in = expected (&scene->edge, station->room, in);
    double share_out = expected (&scene->edge, station->room, -out);

    station->read = share_in - share_out >= LEAST_SWING;
    if (!station->read)
        return;

    double inside = fib_scene_grey (scene, fib_point_step (at, station->normal, -in));
    double outside = fib_scene_grey (scene, fib_point_step (at, station->normal, out));
    double contrast = (inside - outside) / (share_in - share_out);
    station->resin = outside - share_out * contrast;
    station->wall = station->resin + contrast;
}

static double
level_at_face (const Station *station, const FibScene *scene)
{
    return station->resin + expected (&scene->edge, station->room, 0) * (station->wall - station->resin);
}

/* How much blur dims a thin wall depends on its thickness more finely than the labels tell it. */
static void
reread_thin_wall (Station *station, const FibScene *scene, FibPoint at)
{
    FibPoint inwards = { -station->normal.x, -station->normal.y };
    double level = level_at_face (station, scene);
    double near = find_crossing (scene, at, station->normal, station->room, level);
    double far = find_crossing (scene, fib_point_step (at, inwards, station->room.wall_px), inwards,
                                (FibRoom){ station->room.wall_px, INFINITY }, level);

    station->room.wall_px = MAX (1, station->room.wall_px + near + far);
    read_levels (station, scene, fib_point_step (at, station->normal, near));
}

static Station
read_station (const FibPath *face, int index, const FibScene *scene, guint32 label, double most_wall_px)
{
    double depth = LEVEL_BLURS * scene->edge.blur_px;
    FibPoint at = face->points[index];
    Station station = { fib_curve_normal (face, index, 2) };

    station.room = fib_face_room (scene, label, at, station.normal, 2 * depth);
    gboolean thin = station.room.wall_px < MIN (2 * depth, most_wall_px);
    station.room.wall_px = MIN (station.room.wall_px, most_wall_px);
    read_levels (&station, scene, at);
    if (station.read && thin)
        reread_thin_wall (&station, scene, at);
    return station;
}

/* Replaces each station's levels by the mean of those around it. FALSE if the face has no grey edge. */
static gboolean
steady_levels (Station *stations, int count, const FibScene *scene)
{
    g_autofree double *resins = g_new0 (double, count), *walls = g_new0 (double, count);
    int read = 0;

    for (int i = 0; i < count; i++) {
        if (stations[i].read) {
            resins[read] = stations[i].resin;
            walls[read++] = stations[i].wall;
        }
    }
    double resin = fib_median_of (resins, read), wall = fib_median_of (walls, read);
    if (!(wall - resin > LEAST_CONTRAST * scene->contrast))
        return FALSE;

    double freedom = LEVEL_FREEDOM * (wall - resin) + scene->noise, resin_sum = 0, wall_sum = 0;
    int reach = MIN ((int) (LEVEL_WINDOW_BLURS * scene->edge.blur_px), (count - 1) / 2);
    for (int i = 0; i < count; i++) {
        double off_resin = stations[i].resin - resin, off_wall = stations[i].wall - wall;
        gboolean usable = stations[i].read && fabs (off_resin) < freedom && fabs (off_wall) < freedom;
        resins[i] = usable ? off_resin : 0;
        walls[i] = usable ? off_wall : 0;
    }
    for (int k = -reach; k <= reach; k++) {
        resin_sum += resins[(k + count) % count];
        wall_sum += walls[(k + count) % count];
    }
    for (int i = 0; i < count; i++) {
        int entering = (i + reach + 1) % count, leaving = (i - reach + count) % count;
        stations[i].resin = resin + resin_sum / (2 * reach + 1);
        stations[i].wall = wall + wall_sum / (2 * reach + 1);
        resin_sum += resins[entering] - resins[leaving];
        wall_sum += walls[entering] - walls[leaving];
    }
    return TRUE;
}

/* Blur pulls a bent edge towards its centre by half the blur squared times the curvature. */
static void
restore_bends (FibPath *face, double blur_px)
{
    g_autoptr (FibPath) blurred = fib_path_copy (face);
    int reach = MAX (2, (int) lround (2 * blur_px));
    double step_px = fib_path_length (face) / face->count;
    double amount = MIN (0.25, blur_px * blur_px / (2 * pow (reach * step_px, 2)));

    for (int i = 0; i < face->count; i++) {
        FibPoint between =
            fib_point_mix (fib_path_at (blurred, i - reach), fib_path_at (blurred, i + reach), 0.5);
        face->points[i] = fib_point_mix (blurred->points[i], between, -2 * amount);
    }
}

/* Noise lengthens an outline, and smoothing shortens its corners; this is where the two are least. */
static double
smoothing_px (const FibScene *scene)
{
    double jitter_px = sqrt (2 * G_PI) * scene->edge.blur_px * scene->noise / scene->contrast;
    return 1.2 * scene->edge.blur_px + 5 * MIN (jitter_px, scene->edge.blur_px / 2);
}

static gboolean
is_pinned (const FibScene *scene, FibPoint at, FibPoint normal)
{
    for (int side = -1; scene->pinned && side <= 1; side += 2) {
        FibPoint beside = fib_point_step (at, normal, 0.6 * side);
        if (fib_scene_label (scene, beside) != FIB_LABEL_BEYOND &&
            fib_plane_get (scene->pinned, (int) beside.x, (int) beside.y))
            return TRUE;
    }
    return FALSE;
}

void
fib_face_place (FibPath *face, const FibScene *scene, guint32 label, double most_wall_px)
{
    if (scene->placing == FIB_FACES_AS_DRAWN || face->count < LEAST_FACE_POINTS)
        return;

    g_autofree Station *stations = g_new0 (Station, face->count);
    for (int i = 0; i < face->count; i++)
        stations[i] = read_station (face, i, scene, label, most_wall_px);
    if (scene->placing == FIB_FACES_BY_OWN_LEVELS && !steady_levels (stations, face->count, scene))
        return;

    for (int i = 0; i < face->count; i++) {
        const Station *station = &stations[i];
        if (station->room.wall_px == 0 || station->room.gap_px == 0 ||
            is_pinned (scene, face->points[i], station->normal))
            continue;

        double level = scene->placing == FIB_FACES_AT_LEVEL ? scene->level : level_at_face (station, scene);
        face->points[i] =
            fib_point_step (face->points[i], station->normal,
                            find_crossing (scene, face->points[i], station->normal, station->room, level));
    }
    fib_curve_smooth (face, MIN (smoothing_px (scene), face->count * MOST_SMOOTHED_SHARE));
    if (scene->placing == FIB_FACES_BY_OWN_LEVELS)
        restore_bends (face, scene->edge.blur_px);
}
