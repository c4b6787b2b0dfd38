#include "segment/finders/pulp/bands.h"

#include "measure/curve.h"

#define OWNER_CUT (FIB_OWNER_FREE - 1)
#define MOST_PIECES (OWNER_CUT - 1)

/* A cut runs on past each cusp, whose smoothed place may lie inside the wall. */
#define OVERSHOOT_PX 2.5
/* A contact longer than this many walls bends with its cusps' bisectors. */
#define STRAIGHT_WALLS 2

typedef struct {
    guint a, b;
    double match;
} Pair;

static int
best_first (gconstpointer first, gconstpointer second)
{
    const Pair *a = first, *b = second;
    return (a->match < b->match) - (a->match > b->match);
}

/* A cusp beside a claimed wall ends that wall's contact, and is spoken for. */
static gboolean
lies_between_bands (const FibCluster *cluster, const FibCusp *cusp)
{
    const FibShore *shore = fib_cluster_shore (cluster, cusp->shore);

    for (int way = -1; way <= 1; way += 2) {
        int owner = fib_cluster_owner (cluster, fib_cluster_behind (shore, cusp->index + way * cluster->arm));
        if (owner > FIB_OWNER_NONE && owner != FIB_OWNER_FREE)
            return FALSE;
    }
    return !shore->lumen;
}

static GArray *
find_pairs (const FibCluster *cluster)
{
    const FibCusp *cusps = (const FibCusp *) (void *) cluster->cusps->data;
    g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint));
    GArray *pairs = g_array_new (FALSE, FALSE, sizeof (Pair));

    for (guint i = 0; i < cluster->cusps->len; i++) {
        if (!lies_between_bands (cluster, &cusps[i]))
            continue;
        for (guint k = 0; k < open->len; k++) {
            Pair pair = { g_array_index (open, guint, k), i };
            pair.match = fib_cusps_match (cluster, &cusps[pair.a], &cusps[i]);
            if (pair.match > 0)
                g_array_append_val (pairs, pair);
        }
        g_array_append_val (open, i);
    }
    g_array_sort (pairs, best_first);
    return pairs;
}

static void
cut_between (FibCluster *cluster, const FibCusp *a, const FibCusp *b)
{
    double length = fib_point_distance (a->at, b->at);
    FibPoint way = length > 1 ? fib_point_unit (fib_point_sub (b->at, a->at)) : a->inwards;
    FibPoint across = { -way.y, way.x };
    double bend = length > STRAIGHT_WALLS * cluster->scene->wall_px
                      ? (fib_point_dot (a->inwards, across) + fib_point_dot (b->inwards, across)) / 2
                      : 0;

    for (int step = 0; step < 3 * (length + 2 * OVERSHOOT_PX); step++) {
        double along = step / 3.0 - OVERSHOOT_PX, bulge = MAX (0, along * (length - along)) / MAX (1, length);
        FibPoint at = fib_point_step (fib_point_step (a->at, way, along), across, bend * bulge);
        if (fib_cluster_owner (cluster, at) == FIB_OWNER_FREE)
            *fib_cluster_cell (cluster, (int) floor (at.x), (int) floor (at.y)) = OWNER_CUT;
    }
}

static void
cut_pairs (FibCluster *cluster)
{
    const FibCusp *cusps = (const FibCusp *) (void *) cluster->cusps->data;
    g_autoptr (GArray) pairs = find_pairs (cluster);
    g_autofree gboolean *used = g_new0 (gboolean, cluster->cusps->len + 1);

    for (guint i = 0; i < pairs->len; i++) {
        Pair pair = g_array_index (pairs, Pair, i);
        if (used[pair.a] || used[pair.b])
            continue;
        used[pair.a] = used[pair.b] = TRUE;
        cut_between (cluster, &cusps[pair.a], &cusps[pair.b]);
    }
}

/* A cut's own pixels go to the first piece that reaches them, and lead nowhere. */
static void
flood (FibCluster *cluster, gssize start, gint16 piece, gssize *stack)
{
    const gssize neighbours[] = { -1, 1, -cluster->box.width, cluster->box.width };

    cluster->owners[start] = piece;
    stack[0] = start;
    for (gsize height = 1; height > 0;) {
        gssize cell = stack[--height];
        for (gsize k = 0; k < G_N_ELEMENTS (neighbours); k++) {
            gssize next = cell + neighbours[k];
            if (cluster->owners[next] == FIB_OWNER_FREE)
                stack[height++] = next;
            if (cluster->owners[next] >= OWNER_CUT)
                cluster->owners[next] = piece;
        }
    }
}

void
fib_cluster_part_bands (FibCluster *cluster)
{
    gssize cells = (gssize) cluster->box.width * cluster->box.height;
    g_autofree gssize *stack = g_new (gssize, cells);

    cut_pairs (cluster);
    for (int owner = FIB_OWNER_FREE; owner >= OWNER_CUT; owner--) {
        for (gssize cell = 0; cell < cells; cell++) {
            if (cluster->owners[cell] != owner)
                continue;
            cluster->pieces = MIN (cluster->pieces + 1, MOST_PIECES);
            flood (cluster, cell, (gint16) cluster->pieces, stack);
        }
    }
}
