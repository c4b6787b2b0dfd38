#include "segment/finders/pulp/lumens.h"

#include "base/sample.h"
#include "measure/curve.h"

#define RAYS 64
/* Contacts only ever lengthen a ray, so a wall's thickness is a low quantile of them. */
#define OWN_QUANTILE 0.25
#define LONGEST_RAY 6

/* A gap ends in at least two cusps this sharp. A flat lumen has two as well, but then no other cusp faces
 * them... */
#define SHARP_TURN (80 * G_PI / 180)
#define SURE_MATCH (45 * G_PI / 180)
/* ...and it has a wall of its own, where a gap is bounded by the single walls of other lumens. */
#define SINGLE_WALL 1.35
#define BORROWED_SHARE 0.22

/* A pore is small, and has only part of a wall to each side; both in terms of the wall that it lies in. */
#define PORE_AREA 0.9
#define PORE_DEPTH 0.6

typedef struct {
    double lengths[RAYS];
    int beyond[RAYS]; /* the shore that each ray ends at, or 0 */
    int sharp, faced; /* cusps */
    gboolean pore;
} Hole;

static void
cast_rays (const FibCluster *cluster, const FibPath *path, Hole *hole)
{
    for (int i = 0; i < RAYS; i++) {
        int index = (int) ((gint64) i * path->count / RAYS), owner = 0;
        FibPoint out = fib_curve_normal (path, index, 3), in = { -out.x, -out.y };

        hole->lengths[i] = 1 + fib_cluster_cast (cluster, fib_point_add (path->points[index], in), in,
                                                 LONGEST_RAY * cluster->scene->wall_px, &owner);
        hole->beyond[i] = owner <= FIB_OWNER_HOLE ? -owner : 0;
    }
}

static void
count_cusps (const FibCluster *cluster, Hole *holes)
{
    const FibCusp *cusps = (const FibCusp *) (void *) cluster->cusps->data;

    for (guint i = 0; i < cluster->cusps->len; i++) {
        if (cusps[i].shore == 0 || cusps[i].turn < SHARP_TURN)
            continue;
        gboolean faced = FALSE;
        for (guint k = 0; k < cluster->cusps->len && !faced; k++)
            faced = cusps[k].shore == 0 && fib_cusps_match (cluster, &cusps[i], &cusps[k]) > SURE_MATCH;
        holes[cusps[i].shore].sharp++;
        holes[cusps[i].shore].faced += faced;
    }
}

static gboolean
is_gap (const Hole *holes, guint shore, const double *thickness)
{
    const Hole *hole = &holes[shore];
    int borrowed = 0;

    if (hole->sharp < 2)
        return FALSE;
    for (int i = 0; i < RAYS; i++) {
        const Hole *other = &holes[hole->beyond[i]];
        borrowed +=
            hole->beyond[i] && other != hole && hole->lengths[i] < SINGLE_WALL * thickness[hole->beyond[i]] &&
            (other->faced < hole->faced || (other->faced == hole->faced && other->sharp < hole->sharp));
    }
    return borrowed > BORROWED_SHARE * RAYS || (hole->faced >= 2 && 2 * hole->faced > hole->sharp);
}

static gboolean
is_pore (const FibCluster *cluster, const Hole *hole, guint shore, const double *thickness)
{
    double around = cluster->scene->wall_px;

    for (int i = 0; i < RAYS; i++)
        if (hole->beyond[i] && hole->lengths[i] < thickness[hole->beyond[i]])
            around = MAX (around, thickness[hole->beyond[i]]);
    return thickness[shore] < PORE_DEPTH * around &&
           -fib_path_area (fib_cluster_shore (cluster, shore)->path) < PORE_AREA * around * around;
}

double *
fib_cluster_find_lumens (FibCluster *cluster)
{
    guint count = cluster->shores->len;
    g_autofree Hole *holes = g_new0 (Hole, count);
    double *thickness = g_new0 (double, count);

    for (guint i = 1; i < count; i++) {
        cast_rays (cluster, fib_cluster_shore (cluster, i)->path, &holes[i]);
        thickness[i] = MAX (2, fib_quantile (holes[i].lengths, RAYS, OWN_QUANTILE));
    }
    for (guint i = 1; i < count; i++) {
        holes[i].pore = is_pore (cluster, &holes[i], i, thickness);
        if (holes[i].pore)
            fib_cluster_fill_hole (cluster, i);
    }
    count_cusps (cluster, holes);
    for (guint i = 1; i < count; i++)
        fib_cluster_shore (cluster, i)->lumen = !holes[i].pore && !is_gap (holes, i, thickness);
    return thickness;
}
