#include "tree/oracle.h"

#include <string.h>

/* The plane's slabs. A single row or column is doubled, which changes no connection. */
typedef struct {
    int width, height;
    int *slabs;
} Mesh;

/* Triangle 2 * i is the upper right half of the cell whose top left pixel is i, and 2 * i + 1 the other. Side
 * k runs from corner k to the next; side 2 is the diagonal. */
static void
find_corners (const Mesh *mesh, int triangle, int corners[3])
{
    corners[0] = triangle / 2;
    corners[1] = triangle / 2 + (triangle % 2 ? mesh->width : 1);
    corners[2] = triangle / 2 + mesh->width + 1;
}

static gboolean
exists (const Mesh *mesh, int triangle)
{
    return triangle >= 0 && triangle / 2 % mesh->width < mesh->width - 1 &&
           triangle / 2 / mesh->width < mesh->height - 1;
}

static gboolean
side_meets (const Mesh *mesh, int triangle, int side, int slab)
{
    int corners[3];
    find_corners (mesh, triangle, corners);
    int a = mesh->slabs[corners[side]], b = mesh->slabs[corners[(side + 1) % 3]];
    return slab >= MIN (a, b) && slab <= MAX (a, b);
}

static int
beyond_side (const Mesh *mesh, int triangle, int side)
{
    const int steps[2][3] = { { -mesh->width, 1, 0 }, { -1, mesh->width, 0 } };
    return (triangle ^ 1) + 2 * steps[triangle % 2][side];
}

static void
flood (const Mesh *mesh, int seed, int slab, int *parts, int part)
{
    g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (int));

    parts[seed] = part;
    g_array_append_val (queue, seed);
    for (guint i = 0; i < queue->len; i++) {
        for (int side = 0, triangle = g_array_index (queue, int, i); side < 3; side++) {
            int next = beyond_side (mesh, triangle, side);
            if (exists (mesh, next) && !parts[next] && side_meets (mesh, triangle, side, slab)) {
                parts[next] = part;
                g_array_append_val (queue, next);
            }
        }
    }
}

/* A node as the two sides can agree on it without sharing numbers. */
static guint64
mix (guint64 value)
{
    value = (value + 1) * 0x9e3779b97f4a7c15U;
    return (value ^ value >> 29) * 0xbf58476d1ce4e5b9U;
}

/* Each node starts with a name made of its slab and pixels, and takes in its neighbours' names, so that the
 * sum tells the shape of the tree. */
static guint64
digest (GArray *names, const GArray *arcs)
{
    guint64 sum = 0, *name = (guint64 *) names->data;

    for (int round = 0; round < 8; round++) {
        g_autofree guint64 *old = g_memdup2 (name, names->len * sizeof *name);
        for (guint i = 0; i < arcs->len; i++)
            name[g_array_index (arcs, int, i)] += mix (old[g_array_index (arcs, int, i ^ 1)] + round);
    }
    for (guint i = 0; i < names->len; i++)
        sum += mix (name[i]);
    return sum;
}

static void
add_arcs (GArray *arcs, const int *below, const int *parts, int triangles)
{
    g_autoptr (GHashTable) seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

    for (int i = 0; i < triangles; i++) {
        gint64 key = (gint64) below[i] << 32 | parts[i];
        if (below[i] && parts[i] && g_hash_table_add (seen, g_memdup2 (&key, sizeof key)))
            g_array_append_vals (arcs, (int[]){ below[i] - 1, parts[i] - 1 }, 2);
    }
}

/* A triangle that has the pixel for a corner. */
static int
triangle_at (const Mesh *mesh, int x, int y)
{
    int left = MIN (x, mesh->width - 2), top = MIN (y, mesh->height - 2);
    return 2 * (top * mesh->width + left) + (y > top);
}

static void
sweep (const Mesh *mesh, const FibPlane *grey, int highest, GArray *names, GArray *arcs)
{
    int triangles = 2 * mesh->width * mesh->height;
    g_autofree int *below = g_new0 (int, triangles);

    for (int slab = 0; slab <= highest; slab++) {
        g_autofree int *parts = g_new0 (int, triangles);
        for (int i = 0; i < triangles; i++) {
            if (exists (mesh, i) && !parts[i] &&
                (side_meets (mesh, i, 0, slab) || side_meets (mesh, i, 1, slab))) {
                g_array_append_vals (names, &(guint64){ slab }, 1);
                flood (mesh, i, slab, parts, (int) names->len);
            }
        }
        for (int y = 0; y < grey->height; y++)
            for (int x = 0; x < grey->width; x++)
                if (mesh->slabs[y * mesh->width + x] == slab)
                    g_array_index (names, guint64, parts[triangle_at (mesh, x, y)] - 1) +=
                        mix (y * grey->width + x);
        add_arcs (arcs, below, parts, triangles);
        memcpy (below, parts, triangles * sizeof *parts);
    }
}

static guint64
digest_tree (const FibTree *tree)
{
    g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (guint64));
    g_autoptr (GArray) arcs = g_array_new (FALSE, FALSE, sizeof (int));

    for (guint i = 0; i < tree->count; i++) {
        g_array_append_vals (names, &(guint64){ tree->nodes[i].slab }, 1);
        g_assert_cmpuint (tree->nodes[i].parent, <, MAX (i, 1));
        if (i > 0)
            g_array_append_vals (arcs, (guint32[]){ tree->nodes[i].parent, i }, 2);
    }
    for (gsize i = 0; i < fib_plane_count (tree->node_at); i++)
        g_array_index (names, guint64, ((const guint32 *) tree->node_at->pixels)[i]) += mix (i);
    return digest (names, arcs);
}

void
fib_oracle_assert_tree (const FibTree *tree, const FibPlane *grey, int slab_height)
{
    int width = MAX (grey->width, 2), height = MAX (grey->height, 2), highest = 0;
    g_autofree int *slabs = g_new0 (int, (gsize) width *height);
    g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (guint64));
    g_autoptr (GArray) arcs = g_array_new (FALSE, FALSE, sizeof (int));

    for (int i = 0; i < width * height; i++) {
        slabs[i] =
            (int) fib_plane_get (grey, i % width % grey->width, i / width % grey->height) / slab_height;
        highest = MAX (highest, slabs[i]);
    }
    sweep (&(Mesh){ width, height, slabs }, grey, highest, names, arcs);
    g_assert_cmpuint (tree->count, ==, names->len);
    g_assert_cmphex (digest_tree (tree), ==, digest (names, arcs));
}
