/* Marching squares over a fine grid. Each point of a ring lies on a side of a square, well away from its
 * corners, and no side has two, so rings cannot meet. */

#include "report/retrace.h"

#define FINEST_STEP_PX 0.25
#define MOST_NODES_A_SIDE 4096

/* A place along a side is counted in these parts, and keeps this many from its ends. */
#define PARTS 256
#define END_PARTS 16

#define LEAST_AREA_PX 0.25

enum {
    ACROSS,
    DOWN,
};

typedef struct {
    gint8 windings[2]; /* of the outline and the lumen; at first their changes from the node to the left */
    guint8 places[2];  /* where a ring crosses the sides that start here */
    guint8 inside, traced;
} Node;

typedef struct {
    FibPoint origin;
    double step;
    int width, height;
    Node *nodes;
} Grid;

static Node *
node_at (const Grid *grid, int x, int y)
{
    return &grid->nodes[(gsize) y * grid->width + x];
}

/* `from` and `to` are in nodes, with x along the sides of this direction. */
static void
mark_crossings (const Grid *grid, FibPoint from, FibPoint to, int direction, int ring)
{
    for (int line = (int) ceil (MIN (from.y, to.y)); line < MAX (from.y, to.y); line++) {
        double at = from.x + (to.x - from.x) * (line - from.y) / (to.y - from.y);
        int before = (int) floor (at);
        Node *node = direction == ACROSS ? node_at (grid, before, line) : node_at (grid, line, before);

        node->places[direction] =
            (guint8) CLAMP (lround ((at - before) * PARTS), END_PARTS, PARTS - END_PARTS);
        if (direction == ACROSS)
            node[1].windings[ring] = (gint8) (node[1].windings[ring] + (to.y > from.y ? 1 : -1));
    }
}

static FibPoint
in_nodes (const Grid *grid, FibPoint point)
{
    return (FibPoint){ (point.x - grid->origin.x) / grid->step, (point.y - grid->origin.y) / grid->step };
}

static void
mark_ring (const Grid *grid, const FibPath *path, int ring)
{
    for (int i = 0; i < path->count; i++) {
        FibPoint from = in_nodes (grid, path->points[i]), to = in_nodes (grid, fib_path_at (path, i + 1));

        mark_crossings (grid, from, to, ACROSS, ring);
        mark_crossings (grid, (FibPoint){ from.y, from.x }, (FibPoint){ to.y, to.x }, DOWN, ring);
    }
}

/* A loop that is twisted off a ring encloses nothing. */
static void
find_inside (const Grid *grid, int outline_sign, int lumen_sign)
{
    for (int y = 0; y < grid->height; y++) {
        int outline = 0, lumen = 0;

        for (Node *node = node_at (grid, 0, y); node < node_at (grid, 0, y) + grid->width; node++) {
            outline += node->windings[0];
            lumen += node->windings[1];
            node->inside = outline * outline_sign > 0 && lumen * lumen_sign <= 0;
        }
    }
}

/* The point between a node within the area and its neighbour outside. */
static FibPoint
point_between (const Grid *grid, int x, int y, int out_x, int out_y)
{
    int direction = out_y ? DOWN : ACROSS, left = MIN (x, x + out_x), top = MIN (y, y + out_y);
    int place = node_at (grid, left, top)->places[direction];
    double share = (double) CLAMP (place, END_PARTS, PARTS - END_PARTS) / PARTS;

    return (FibPoint){ grid->origin.x + grid->step * (left + (direction == ACROSS ? share : 0)),
                       grid->origin.y + grid->step * (top + (direction == DOWN ? share : 0)) };
}

/* From a node whose left neighbour is outside, with the area on the left hand. */
static FibPath *
trace (const Grid *grid, int x, int y)
{
    g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (FibPoint));

    for (int out_x = -1, out_y = 0; out_x != -1 || !node_at (grid, x, y)->traced;) {
        FibPoint point = point_between (grid, x, y, out_x, out_y);
        int on_x = out_y, on_y = -out_x;

        g_array_append_val (points, point);
        node_at (grid, x, y)->traced |= out_x == -1;
        if (node_at (grid, x + on_x + out_x, y + on_y + out_y)->inside) {
            x += on_x + out_x;
            y += on_y + out_y;
            out_x = -on_x;
            out_y = -on_y;
        } else if (node_at (grid, x + on_x, y + on_y)->inside) {
            x += on_x;
            y += on_y;
        } else {
            out_x = on_x;
            out_y = on_y;
        }
    }
    return fib_path_new_from ((const FibPoint *) (void *) points->data, (int) points->len, TRUE);
}

GPtrArray *
fib_retrace (const FibPath *outline, const FibPath *lumen)
{
    FibRect box = fib_rect_union (fib_path_bounds (outline), fib_path_bounds (lumen ? lumen : outline));
    double step = MAX (FINEST_STEP_PX, (double) MAX (box.width, box.height) / MOST_NODES_A_SIDE);
    /* Off the pixels' edges, and with free nodes all round. */
    Grid grid = { { box.x - 1.5 * step, box.y - 1.5 * step },
                  step,
                  (int) (box.width / step) + 5,
                  (int) (box.height / step) + 5 };
    g_autofree Node *nodes = grid.nodes = g_new0 (Node, (gsize) grid.width * grid.height);
    GPtrArray *rings = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_path_free);

    mark_ring (&grid, outline, 0);
    if (lumen)
        mark_ring (&grid, lumen, 1);
    find_inside (&grid, fib_path_area (outline) < 0 ? -1 : 1, lumen && fib_path_area (lumen) < 0 ? -1 : 1);
    for (int y = 1; y < grid.height - 1; y++) {
        const Node *row = nodes + (gsize) y * grid.width;

        for (int x = 1; x < grid.width - 1; x++) {
            g_autoptr (FibPath) ring =
                row[x].inside && !row[x - 1].inside && !row[x].traced ? trace (&grid, x, y) : NULL;
            if (ring && fabs (fib_path_area (ring)) >= LEAST_AREA_PX)
                g_ptr_array_add (rings, g_steal_pointer (&ring));
        }
    }
    return rings;
}
