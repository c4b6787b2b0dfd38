#include "segment/finders/pulp/cluster.h"

#include "measure/curve.h"
#include "measure/face.h"

#define DEGREES (G_PI / 180)

/* A hole is a lumen or a gap from this many squared typical walls, and this mean width. */
#define LEAST_HOLE_AREA 0.4
#define LEAST_HOLE_BLURS 2
#define MOST_HOLES 4000

/* Turns are taken over this share of a typical wall to each side, which evens out its roughness. */
#define ARM 0.55
#define LEAST_ARM_PX 4
#define LEAST_CUSP (38 * DEGREES)

/* A contact runs within this angle of both cusps' bisectors, and no further than this many walls. */
#define MOST_DEVIATION (58 * DEGREES)
#define LONGEST_CONTACT 12
/* What the two turns must add up to, and what each wall of length adds to that. */
#define LEAST_TURNS (95 * DEGREES)
#define TURNS_A_WALL (8 * DEGREES)

#define RAY_STEP_PX 0.5

typedef struct {
    FibCluster *cluster;
    gint16 owner;
} Brush;

static void
paint_span (int y, int from_x, int to_x, gpointer data)
{
    const Brush *brush = data;
    for (int x = from_x; x < to_x; x++)
        *fib_cluster_cell (brush->cluster, x, y) = brush->owner;
}

static void
add_cusps (FibCluster *cluster, const FibShore *shore)
{
    const FibPath *path = shore->path;

    for (int i = 0; i < path->count; i++) {
        gboolean peak = shore->turns[i] >= LEAST_CUSP;
        for (int k = 1; peak && k <= MIN (cluster->arm, path->count / 4); k++)
            peak = shore->turns[i] > shore->turns[fib_path_index (path, i - k)] &&
                   shore->turns[i] >= shore->turns[fib_path_index (path, i + k)];
        if (!peak)
            continue;

        int arm = MIN (cluster->arm, path->count / 4);
        FibPoint mouth = fib_point_mix (fib_path_at (path, i - arm), fib_path_at (path, i + arm), 0.5);
        FibCusp cusp = { path->points[i], fib_point_unit (fib_point_sub (path->points[i], mouth)),
                         shore->turns[i], (int) cluster->shores->len, i };
        g_array_append_val (cluster->cusps, cusp);
    }
}

/* Takes the face over. */
static void
add_shore (FibCluster *cluster, FibPath *face)
{
    FibShore shore = { face, g_new0 (double, face->count) };
    int arm = MIN (cluster->arm, face->count / 4);

    for (int i = 0; i < face->count; i++) {
        FibPoint in = fib_point_sub (face->points[i], fib_path_at (face, i - arm));
        FibPoint out = fib_point_sub (fib_path_at (face, i + arm), face->points[i]);
        shore.turns[i] = atan2 (fib_point_cross (in, out), fib_point_dot (in, out));
    }
    add_cusps (cluster, &shore);
    g_array_append_val (cluster->shores, shore);
}

static void
add_hole (FibCluster *cluster, const FibPath *ring)
{
    const FibScene *scene = cluster->scene;
    double area = -fib_path_area (ring);
    if (area < LEAST_HOLE_AREA * scene->wall_px * scene->wall_px)
        return;

    g_autoptr (FibPath) face = fib_face_from_pixels (ring);
    if (2 * area / fib_path_length (face) < LEAST_HOLE_BLURS * scene->edge.blur_px)
        return;
    fib_path_fill (ring, cluster->box, paint_span,
                   &(Brush){ cluster, (gint16) (FIB_OWNER_HOLE + 1 - cluster->shores->len) });
    add_shore (cluster, g_steal_pointer (&face));
}

static void
clear_shore (gpointer data)
{
    FibShore *shore = data;
    fib_path_free (shore->path);
    g_free (shore->turns);
}

FibCluster *
fib_cluster_new (const FibScene *scene, const FibTrace *trace)
{
    g_autoptr (FibCluster) cluster = g_new0 (FibCluster, 1);

    cluster->scene = scene;
    cluster->trace = trace;
    cluster->box = fib_rect_grow (trace->box, 1);
    cluster->owners = g_new0 (gint16, (gsize) cluster->box.width * cluster->box.height);
    cluster->shores = g_array_new (FALSE, FALSE, sizeof (FibShore));
    cluster->cusps = g_array_new (FALSE, FALSE, sizeof (FibCusp));
    cluster->arm = MAX (LEAST_ARM_PX, (int) lround (ARM * scene->wall_px));
    g_array_set_clear_func (cluster->shores, clear_shore);

    fib_path_fill (trace->outer, cluster->box, paint_span, &(Brush){ cluster, FIB_OWNER_FREE });
    add_shore (cluster, fib_face_from_pixels (trace->outer));
    for (guint i = 0; i < trace->holes->len && cluster->shores->len <= MOST_HOLES; i++)
        add_hole (cluster, trace->holes->pdata[i]);
    return cluster->shores->len <= MOST_HOLES ? g_steal_pointer (&cluster) : NULL;
}

void
fib_cluster_free (FibCluster *cluster)
{
    g_array_unref (cluster->shores);
    g_array_unref (cluster->cusps);
    g_free (cluster->owners);
    g_free (cluster);
}

void
fib_cluster_fill_hole (FibCluster *cluster, guint shore)
{
    FibRect box = fib_rect_intersect (
        fib_rect_grow (fib_path_bounds (fib_cluster_shore (cluster, shore)->path), 2), cluster->box);

    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            if (*fib_cluster_cell (cluster, x, y) == -(int) shore)
                *fib_cluster_cell (cluster, x, y) = FIB_OWNER_FREE;
    for (guint i = cluster->cusps->len; i-- > 0;)
        if (g_array_index (cluster->cusps, FibCusp, i).shore == (int) shore)
            g_array_remove_index (cluster->cusps, i);
}

double
fib_cluster_cast (const FibCluster *cluster, FibPoint from, FibPoint direction, double most_px, int *beyond)
{
    int steps = 1, owner = FIB_OWNER_FREE;

    for (; steps * RAY_STEP_PX < most_px; steps++) {
        owner = fib_cluster_owner (cluster, fib_point_step (from, direction, steps * RAY_STEP_PX));
        if (owner <= FIB_OWNER_NONE)
            break;
    }
    if (beyond)
        *beyond = owner;
    return (steps - 0.5) * RAY_STEP_PX;
}

FibPoint
fib_cluster_behind (const FibShore *shore, int index)
{
    return fib_point_step (fib_path_at (shore->path, index), fib_curve_normal (shore->path, index, 2), -1.5);
}

static double
deviation (const FibCusp *cusp, FibPoint way)
{
    return acos (CLAMP (fib_point_dot (cusp->inwards, way), -1, 1));
}

double
fib_cusps_match (const FibCluster *cluster, const FibCusp *a, const FibCusp *b)
{
    double length = fib_point_distance (a->at, b->at), walls = length / cluster->scene->wall_px;
    if (walls > LONGEST_CONTACT)
        return 0;

    FibPoint way = fib_point_unit (fib_point_sub (b->at, a->at));
    double off_a = deviation (a, way), off_b = deviation (b, (FibPoint){ -way.x, -way.y });
    if (MAX (off_a, off_b) > MOST_DEVIATION)
        return 0;

    /* The smoothed cusps may lie a little outside the wall. */
    double inner = length - 4;
    if (inner > 1 &&
        fib_cluster_cast (cluster, fib_point_step (a->at, way, 2), way, inner + 1, NULL) < inner - 1)
        return 0;
    return a->turn + b->turn - (off_a + off_b) / 2 - TURNS_A_WALL * walls - LEAST_TURNS;
}
