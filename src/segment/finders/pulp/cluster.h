#pragma once

/* One object that may be several fibres, as the steps of separation share it. */

#include "measure/scene.h"

/* What a pixel of the cluster belongs to: nothing, no piece yet, or from 1 a piece. The pixels of a hole hold
 * FIB_OWNER_HOLE less its index. */
#define FIB_OWNER_NONE 0
#define FIB_OWNER_FREE G_MAXINT16
#define FIB_OWNER_HOLE (-1)

/* A face between the cluster and the background, with the wall on its left. */
typedef struct {
    FibPath *path;
    double *turns; /* at each point, in radians; positive where the background cuts in */
    gboolean lumen;
} FibShore;

/* Where the background cuts sharply into the cluster, as it does at each end of a contact. */
typedef struct {
    FibPoint at, inwards;
    double turn;
    int shore, index;
} FibCusp;

typedef struct {
    const FibScene *scene;
    const FibTrace *trace;
    FibRect box;    /* with an empty border */
    gint16 *owners; /* a hole too narrow to be a lumen or a gap counts as wall */
    int pieces;
    GArray *shores; /* the outer one, then the wide holes; hole i is shores[i + 1] */
    GArray *cusps;
    int arm; /* how many points to each side a turn is taken over */
} FibCluster;

/* NULL for a network with more holes than loose fibres could have. */
FibCluster *fib_cluster_new (const FibScene *scene, const FibTrace *trace);
void fib_cluster_free (FibCluster *cluster);

static inline FibShore *
fib_cluster_shore (const FibCluster *cluster, guint index)
{
    return &g_array_index (cluster->shores, FibShore, index);
}

static inline gint16 *
fib_cluster_cell (const FibCluster *cluster, int x, int y)
{
    return &cluster->owners[(gsize) (y - cluster->box.y) * cluster->box.width + x - cluster->box.x];
}

static inline int
fib_cluster_owner (const FibCluster *cluster, FibPoint at)
{
    int x = (int) floor (at.x), y = (int) floor (at.y);
    return fib_rect_contains (cluster->box, x, y) ? *fib_cluster_cell (cluster, x, y) : FIB_OWNER_NONE;
}

/* Makes wall of a hole, and forgets its cusps. */
void fib_cluster_fill_hole (FibCluster *cluster, guint shore);

/* How far a ray from within the wall goes before it leaves it, up to `most_px`. `beyond`, which may be NULL,
 * gets the owner where it ends. */
double fib_cluster_cast (const FibCluster *cluster, FibPoint from, FibPoint direction, double most_px,
                         int *beyond);

/* A point just inside the wall, behind a point of a shore. */
FibPoint fib_cluster_behind (const FibShore *shore, int index);

/* How well two cusps fit as the ends of one straight contact: above 0 if they may be, and more for the
 * likelier. */
double fib_cusps_match (const FibCluster *cluster, const FibCusp *a, const FibCusp *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibCluster, fib_cluster_free)
