#include "synthetic/object.h"

/* A fibre grows from its lumen: a rounded polygon is warped, and the wall is laid on along its normals. */

#define MOST_CORNERS 6
#define WALL_HARMONICS 5
#define RIPPLES 6

/* The lumen of a collapsed fibre: a line too thin to get down to the level of the resin. */
#define LEAST_SLIT_PX 0.6
#define MOST_SLIT_PX 1.1

/* An open lumen stays wide enough to reach the level of the resin. */
#define LEAST_LUMEN_RADIUS_PX 3.5

/* The ends of a split wall stand at least this far apart, or the blur would close the ring. */
#define LEAST_OPENING_PX 10

typedef struct {
    double amplitude, wavenumber, phase;
} Wave;

static double
wave_at (Wave wave, double place)
{
    return wave.amplitude * sin (wave.wavenumber * place + wave.phase);
}

/* Bends no tighter than `least_radius`, or a wall laid on its hollow side would fold. */
static Wave
random_wave (GRand *random, double amplitude, double wavelength, double least_radius)
{
    double wavenumber = 2 * G_PI / (wavelength * g_rand_double_range (random, 0.75, 1.3));
    double most = fmin (amplitude, 1 / (least_radius * wavenumber * wavenumber));
    double share = g_rand_double_range (random, 0.3, 1);
    return (Wave){ most * share, wavenumber, g_rand_double_range (random, 0, 2 * G_PI) };
}

static FibPoint
towards (double angle)
{
    return (FibPoint){ cos (angle), sin (angle) };
}

static double
heading_of (FibPoint from, FibPoint to)
{
    return atan2 (to.y - from.y, to.x - from.x);
}

/* All within `radius` of a convex polygon, with points about a pixel apart at `reach` further out. */
static GArray *
rounded_polygon (const FibPoint *corners, int count, double radius, double reach)
{
    GArray *polygon = fib_polygon_new ();

    for (int k = 0; k < count; k++) {
        FibPoint from = corners[k], to = corners[(k + 1) % count];
        double normal = heading_of (from, to) - G_PI_2;
        double turn = fmod (heading_of (to, corners[(k + 2) % count]) - G_PI_2 - normal + 4 * G_PI, 2 * G_PI);
        int steps = (int) ceil (fib_point_distance (from, to)), turns = (int) ceil (turn * (radius + reach));

        for (int i = 0; i < steps; i++)
            fib_polygon_append (polygon, fib_point_step (fib_point_mix (from, to, (double) i / steps),
                                                         towards (normal), radius));
        for (int i = 0; i < turns; i++)
            fib_polygon_append (polygon, fib_point_step (to, towards (normal + turn * i / turns), radius));
    }
    return polygon;
}

/* Shears only, so the outline cannot come to cross itself. */
static void
warp (GArray *lumen, double length, double wall, double bend, GRand *random)
{
    Wave arch = random_wave (random, bend * length, 1.7 * length, 3.5 * wall);
    Wave ripple = random_wave (random, 0.025 * length, 0.55 * length, 5 * wall);
    Wave lean = random_wave (random, 0.06 * length, 1.1 * length, 5 * wall);

    for (guint i = 0; i < lumen->len; i++) {
        FibPoint *point = fib_polygon_at (lumen, i);
        point->y += wave_at (arch, point->x) + wave_at (ripple, point->x);
        point->x += wave_at (lean, point->y);
    }
}

/* Tracheids leave the wood with four to six sides, and pulping rounds and flattens them. */
static GArray *
open_lumen (double perimeter, double wall, GRand *random)
{
    double flatness = g_rand_double_range (random, 0.12, 0.9);
    double half_length = perimeter / (3.6 * (1 + flatness)), half_width = half_length * flatness;
    double radius = fmax (half_width * g_rand_double_range (random, 0.4, 0.85), LEAST_LUMEN_RADIUS_PX);
    FibPoint core = { fmax (half_length - radius, 1), fmax (half_width - radius, 1) };
    int count = g_rand_boolean (random) ? 4 : g_rand_int_range (random, 5, MOST_CORNERS + 1);
    FibPoint corners[MOST_CORNERS];

    for (int k = 0; k < count; k++) {
        FibPoint unit = towards (2 * G_PI * (k + 0.5 + g_rand_double_range (random, -0.17, 0.17)) / count);
        corners[k] = (FibPoint){ 1.3 * core.x * unit.x, 1.3 * core.y * unit.y };
    }

    GArray *lumen = rounded_polygon (corners, count, radius, wall);
    /* The long sides sag inwards. */
    double most_sag = fmin (0.6 * (1 - flatness), 1 - LEAST_LUMEN_RADIUS_PX / fmax (half_width, radius));
    double sag = most_sag * g_rand_double (random), waist = g_rand_double_range (random, -0.3, 0.3);
    for (guint i = 0; i < lumen->len; i++) {
        FibPoint *point = fib_polygon_at (lumen, i);
        point->y *= 1 - sag * exp (-3 * pow (point->x / (core.x + radius) - waist, 2));
    }
    warp (lumen, 2 * (core.x + radius), wall, 0.16 * (1 - flatness), random);
    return lumen;
}

static GArray *
flat_lumen (double perimeter, double wall, GRand *random)
{
    FibPoint ends[] = { { -perimeter / 4, 0 }, { perimeter / 4, 0 } };
    GArray *lumen =
        rounded_polygon (ends, 2, g_rand_double_range (random, LEAST_SLIT_PX, MOST_SLIT_PX) / 2, wall);

    warp (lumen, perimeter / 2, wall, 0.17, random);
    return lumen;
}

/* A flat lumen that swells into pockets, as far as the wall can follow. */
static GArray *
pinched_lumen (double perimeter, double wall, GRand *random)
{
    double half_length = fmax (perimeter / 4, 6 * wall);
    FibPoint ends[] = { { -half_length, 0 }, { half_length, 0 } };
    GArray *lumen = rounded_polygon (ends, 2, MOST_SLIT_PX / 2, wall);
    int pockets = half_length > 9 * wall ? 3 : 2;
    double period = 2 * half_length / pockets, open = g_rand_double_range (random, 0.7, 0.95) * period;
    double swell = fmax (fmin (0.9 * wall, pow (open / G_PI, 2) / (3.5 * wall)), LEAST_LUMEN_RADIUS_PX);

    for (guint i = 0; i < lumen->len; i++) {
        FibPoint *point = fib_polygon_at (lumen, i);
        double off_centre = remainder (point->x + half_length - period / 2, period);
        if (fabs (point->x) < half_length && fabs (off_centre) < open / 2)
            point->y += copysign (swell, point->y) * pow (cos (G_PI * off_centre / open), 2);
    }
    warp (lumen, 2 * half_length, 3 * wall, 0.08, random);
    return lumen;
}

static GArray *
new_doubles (guint count)
{
    return g_array_set_size (g_array_new (FALSE, TRUE, sizeof (double)), count);
}

static FibPoint
outward_normal (const GArray *polygon, guint i)
{
    FibPoint here = *fib_polygon_at (polygon, i);
    FibPoint in = fib_point_unit (fib_point_sub (here, *fib_polygon_at (polygon, i + polygon->len - 1)));
    FibPoint out = fib_point_unit (fib_point_sub (*fib_polygon_at (polygon, i + 1), here));
    FibPoint along = fib_point_unit (fib_point_add (in, out));
    return (FibPoint){ along.y, -along.x };
}

static GArray *
random_thickness (guint count, double wall, GRand *random)
{
    GArray *thickness = new_doubles (count);
    Wave waves[WALL_HARMONICS];

    for (int k = 0; k < WALL_HARMONICS; k++) {
        waves[k].amplitude = g_rand_double_range (random, 0.02, 0.16) / sqrt (k + 1);
        waves[k].wavenumber = 2 * G_PI * (k + 1) / count;
        waves[k].phase = g_rand_double_range (random, 0, 2 * G_PI);
    }
    for (guint i = 0; i < count; i++) {
        double factor = 1;
        for (int k = 0; k < WALL_HARMONICS; k++)
            factor += wave_at (waves[k], i);
        g_array_index (thickness, double, i) = wall * factor;
    }
    return thickness;
}

static void
roughen (GArray *thickness, double roughness, double wall, GRand *random)
{
    for (int k = 0; k < RIPPLES; k++) {
        double waves = fmax (1, round (thickness->len / (wall * g_rand_double_range (random, 1.2, 4))));
        Wave ripple = { roughness * wall / RIPPLES * 2, 2 * G_PI * waves / thickness->len,
                        g_rand_double_range (random, 0, 2 * G_PI) };
        for (guint i = 0; i < thickness->len; i++)
            g_array_index (thickness, double, i) += wave_at (ripple, i);
    }
}

/* The line at `share` of the way through the wall. */
static GArray *
through_wall (const GArray *lumen, const GArray *thickness, double share)
{
    GArray *line = fib_polygon_new ();
    for (guint i = 0; i < lumen->len; i++)
        fib_polygon_append (line, fib_point_step (*fib_polygon_at (lumen, i), outward_normal (lumen, i),
                                                  share * g_array_index (thickness, double, i)));
    return line;
}

/* Whether the outer face runs backwards anywhere, or nearly so. */
static gboolean
folds (const GArray *lumen, const GArray *outer)
{
    for (guint i = 0; i < lumen->len; i++) {
        FibPoint inside = fib_point_sub (*fib_polygon_at (lumen, i + 1), *fib_polygon_at (lumen, i));
        FibPoint outside = fib_point_sub (*fib_polygon_at (outer, i + 1), *fib_polygon_at (outer, i));
        if (fib_point_dot (inside, outside) < 0.3 * fib_point_dot (inside, inside))
            return TRUE;
    }
    return FALSE;
}

/* Returns the length of the line's first `steps` steps. */
static double
record_thickness (FibSyntheticObject *object, const GArray *centre, const GArray *thickness, guint steps)
{
    double length = 0, sum = 0, squares = 0;

    for (guint i = 0; i < steps; i++) {
        double step = fib_point_distance (*fib_polygon_at (centre, i), *fib_polygon_at (centre, i + 1));
        double local = g_array_index (thickness, double, i);
        length += step;
        sum += step * local;
        squares += step * local * local;
    }
    object->thickness_sd = sqrt (fmax (squares / length - pow (sum / length, 2), 0));
    object->wall_point = *fib_polygon_at (centre, steps / 2);
    return length;
}

static gboolean
shape_ring (FibSyntheticObject *object, const GArray *lumen, const GArray *thickness)
{
    g_autoptr (GArray) outer = through_wall (lumen, thickness, 1);
    g_autoptr (GArray) centre = through_wall (lumen, thickness, 0.5);

    if (folds (lumen, outer))
        return FALSE;
    record_thickness (object, centre, thickness, centre->len);
    object->outer = g_steal_pointer (&outer);
    object->lumen = g_array_copy ((GArray *) lumen);
    object->lumen_area = fib_polygon_area (lumen);
    object->lumen_perimeter = fib_polygon_perimeter (lumen);
    object->outer_perimeter = fib_polygon_perimeter (object->outer);
    object->centre_line_length = (object->outer_perimeter + object->lumen_perimeter) / 2;
    return TRUE;
}

static void
shape_band (FibSyntheticObject *object, const GArray *centre, const GArray *thickness)
{
    object->outer = fib_polygon_new_band (centre, thickness);
    object->centre_line_length = record_thickness (object, centre, thickness, centre->len - 1);

    FibRect bounds = fib_polygon_bounds (object->outer);
    fib_synthetic_object_move (object, 0,
                               (FibPoint){ -bounds.x - bounds.width / 2.0, -bounds.y - bounds.height / 2.0 });
}

static gboolean
stays_open (const GArray *centre, double wall)
{
    double clearance = 1.4 * wall + LEAST_OPENING_PX;
    /* Points closer than half a turn along the line are neighbours anyway. */
    guint apart = (guint) (G_PI * clearance);

    for (guint i = 0; i < centre->len; i += 2) {
        for (guint j = i + MIN (apart, centre->len - 1); j < centre->len; j += 2) {
            if (fib_point_distance (*fib_polygon_at (centre, i), *fib_polygon_at (centre, j)) < clearance)
                return FALSE;
        }
    }
    return TRUE;
}

/* A piece of the ring is lost and the rest springs open, keeping a share of its curvature. */
static gboolean
shape_split (FibSyntheticObject *object, const GArray *lumen, const GArray *thickness, double wall,
             GRand *random)
{
    g_autoptr (GArray) ring = through_wall (lumen, thickness, 0.5);
    g_autoptr (GArray) centre = fib_polygon_new ();
    guint first = g_rand_int_range (random, 0, (gint32) ring->len);
    guint count = (guint) (ring->len * g_rand_double_range (random, 0.7, 0.95));
    g_autoptr (GArray) widths = new_doubles (count);
    double curl = g_rand_double_range (random, 0.55, 0.95), heading = 0;
    FibPoint point = { 0, 0 };

    for (guint i = 0; i < count; i++) {
        FibPoint a = *fib_polygon_at (ring, first + i), b = *fib_polygon_at (ring, first + i + 1);
        fib_polygon_append (centre, point);
        g_array_index (widths, double, i) = g_array_index (thickness, double, (first + i) % ring->len);
        point = fib_point_step (point, towards (heading), fib_point_distance (a, b));
        heading +=
            curl *
            remainder (heading_of (b, *fib_polygon_at (ring, first + i + 2)) - heading_of (a, b), 2 * G_PI);
    }
    if (!stays_open (centre, wall))
        return FALSE;
    shape_band (object, centre, widths);
    return TRUE;
}

static gboolean
shape_fibre (FibSyntheticObject *object, const FibSyntheticMould *mould, GRand *random)
{
    double wall = mould->wall_px;
    double perimeter = G_PI * fmax (mould->width_px - 2 * wall, 1.5 * wall + 2 * LEAST_LUMEN_RADIUS_PX);
    g_autoptr (GArray) lumen = object->kind == FIB_CLASS_COLLAPSED ? flat_lumen (perimeter, wall, random)
                               : mould->pinched                    ? pinched_lumen (perimeter, wall, random)
                                                                   : open_lumen (perimeter, wall, random);
    g_autoptr (GArray) thickness = random_thickness (lumen->len, wall, random);

    if (mould->roughness > 0)
        roughen (thickness, mould->roughness, wall, random);
    return object->kind == FIB_CLASS_SPLIT ? shape_split (object, lumen, thickness, wall, random)
                                           : shape_ring (object, lumen, thickness);
}

GArray *
fib_synthetic_strand_new (FibPoint start, double heading, int length_px, GRand *random)
{
    GArray *line = fib_polygon_new ();
    double curvature = g_rand_double_range (random, -0.05, 0.05);

    for (int i = 0; i <= length_px; i++) {
        fib_polygon_append (line, start);
        start = fib_point_add (start, towards (heading));
        curvature = 0.93 * curvature + g_rand_double_range (random, -0.025, 0.025);
        heading += curvature;
    }
    return line;
}

/* A shred of wall that tapers towards its ends. */
static void
shape_fines (FibSyntheticObject *object, double length, double width, GRand *random)
{
    g_autoptr (GArray) centre =
        fib_synthetic_strand_new ((FibPoint){ 0, 0 }, 0, MAX ((int) length, 3), random);
    g_autoptr (GArray) widths = random_thickness (centre->len, width, random);

    for (guint i = 0; i < widths->len; i++)
        g_array_index (widths, double, i) *= sqrt (sin (G_PI * (i + 0.5) / widths->len));
    shape_band (object, centre, widths);
}

/* The rim of a bubble shines like a thin, round wall. */
static void
shape_bubble (FibSyntheticObject *object, double diameter, double rim)
{
    double radius = diameter / 2;

    object->outer = fib_polygon_new_ellipse ((FibPoint){ 0, 0 }, radius, radius, 0);
    object->lumen = fib_polygon_new_ellipse ((FibPoint){ 0, 0 }, radius - rim, radius - rim, 0);
    object->lumen_area = fib_polygon_area (object->lumen);
    object->wall_point = (FibPoint){ radius - rim / 2, 0 };
}

FibSyntheticObject *
fib_synthetic_object_new (FibSyntheticMould mould, GRand *random)
{
    FibSyntheticObject *object = g_new0 (FibSyntheticObject, 1);

    object->kind = mould.kind;
    if (mould.kind == FIB_CLASS_FINES) {
        shape_fines (object, mould.width_px, mould.wall_px, random);
    } else if (mould.kind == FIB_CLASS_ARTEFACT) {
        shape_bubble (object, mould.width_px, mould.wall_px);
    } else {
        /* A wider fibre bends more gently, so this ends. */
        while (!shape_fibre (object, &mould, random))
            mould.width_px *= 1.02;
    }

    object->wall_area = fib_polygon_area (object->outer) - object->lumen_area;
    if (object->centre_line_length > 0)
        object->thickness_mean = object->wall_area / object->centre_line_length;
    return object;
}

void
fib_synthetic_object_free (FibSyntheticObject *object)
{
    g_clear_pointer (&object->outer, g_array_unref);
    g_clear_pointer (&object->lumen, g_array_unref);
    g_free (object);
}

void
fib_synthetic_object_move (FibSyntheticObject *object, double angle, FibPoint shift)
{
    FibPoint x_axis = towards (angle), y_axis = { -x_axis.y, x_axis.x };

    fib_polygon_move (object->outer, angle, shift);
    if (object->lumen)
        fib_polygon_move (object->lumen, angle, shift);
    object->wall_point =
        fib_point_step (fib_point_step (shift, x_axis, object->wall_point.x), y_axis, object->wall_point.y);
}
