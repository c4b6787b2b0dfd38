#include "report/polygon.h"

#include "report/retrace.h"

#define UNITS_A_PIXEL 1000

/* Rings that come nearer than this to each other count as touching, so that no reader's rounding can differ.
 */
#define LEAST_GAP_PX 1e-4

static double
rounded (double coordinate)
{
    return round (coordinate * UNITS_A_PIXEL) / UNITS_A_PIXEL;
}

/* Without repeated points, and running the way that the sign of the area says. */
static FibPath *
round_ring (const FibPath *ring, int sign)
{
    FibPath *copy = fib_path_new (ring->count, TRUE);
    int count = 0;

    for (int i = 0; i < ring->count; i++) {
        copy->points[count] = (FibPoint){ rounded (ring->points[i].x), rounded (ring->points[i].y) };
        count += count == 0 || fib_point_distance (copy->points[count], copy->points[count - 1]) > 0;
    }
    copy->count = count - (count > 1 && fib_point_distance (copy->points[0], copy->points[count - 1]) == 0);
    if (sign * fib_path_area (copy) < 0)
        fib_path_reverse (copy);
    return copy;
}

typedef struct {
    const FibPoint *from, *to;
    double left;
} Side;

static int
compare_sides (gconstpointer first, gconstpointer second)
{
    const Side *a = first, *b = second;
    return (a->left > b->left) - (a->left < b->left);
}

static double
offset_from (const Side *side, FibPoint point)
{
    return fib_point_cross (fib_point_sub (*side->to, *side->from), fib_point_sub (point, *side->from));
}

static gboolean
reaches (const Side *side, const FibPoint *point)
{
    FibPoint along = fib_point_sub (*side->to, *side->from);
    double share = fib_point_dot (fib_point_sub (*point, *side->from), along) / fib_point_dot (along, along);

    return point != side->from && point != side->to &&
           fib_point_distance (*point, fib_point_step (*side->from, along, CLAMP (share, 0, 1))) <
               LEAST_GAP_PX;
}

/* Anywhere but at a corner that they share. */
static gboolean
meet (const Side *a, const Side *b)
{
    if (MIN (a->from->y, a->to->y) > MAX (b->from->y, b->to->y) ||
        MIN (b->from->y, b->to->y) > MAX (a->from->y, a->to->y))
        return FALSE;

    gboolean adjacent = a->to == b->from || b->to == a->from;
    return reaches (a, b->from) || reaches (a, b->to) || reaches (b, a->from) || reaches (b, a->to) ||
           (!adjacent && offset_from (a, *b->from) * offset_from (a, *b->to) < 0 &&
            offset_from (b, *a->from) * offset_from (b, *a->to) < 0);
}

static gboolean
is_valid (const GPtrArray *rings)
{
    g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (Side));

    for (guint k = 0; k < rings->len; k++) {
        const FibPath *ring = rings->pdata[k];

        if (ring->count < 3 || (k > 0 && !fib_path_contains (rings->pdata[0], ring->points[0])))
            return FALSE;
        for (int i = 0; i < ring->count; i++) {
            const FibPoint *from = &ring->points[i], *to = &ring->points[fib_path_index (ring, i + 1)];
            g_array_append_vals (list, &(Side){ from, to, MIN (from->x, to->x) }, 1);
        }
    }
    g_array_sort (list, compare_sides);

    const Side *sides = (const Side *) (void *) list->data;
    for (guint i = 0; i < list->len; i++)
        for (guint k = i + 1; k < list->len && sides[k].left <= MAX (sides[i].from->x, sides[i].to->x); k++)
            if (meet (&sides[i], &sides[k]))
                return FALSE;
    return TRUE;
}

static GPtrArray *
polygon_new (const FibPath *shell)
{
    GPtrArray *rings = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_path_free);

    g_ptr_array_add (rings, round_ring (shell, -1));
    return rings;
}

static const FibPath *
shell_of (const GPtrArray *polygon)
{
    return polygon->pdata[0];
}

/* To the smallest shell around it. */
static void
add_hole (GPtrArray *polygons, const FibPath *hole)
{
    GPtrArray *owner = NULL;

    for (guint i = 0; i < polygons->len; i++) {
        const FibPath *shell = shell_of (polygons->pdata[i]);
        if (fib_path_contains (shell, hole->points[0]) &&
            (!owner || fib_path_area (shell) > fib_path_area (shell_of (owner))))
            owner = polygons->pdata[i];
    }
    if (owner)
        g_ptr_array_add (owner, round_ring (hole, 1));
}

static FibPath *
box_around (const FibPath *outline)
{
    FibRect box = fib_path_bounds (outline);
    double right = box.x + MAX (box.width, 1), bottom = box.y + MAX (box.height, 1);

    return fib_path_new_from (
        (const FibPoint[]){ { box.x, box.y }, { right, box.y }, { right, bottom }, { box.x, bottom } }, 4,
        TRUE);
}

GPtrArray *
fib_polygons_new (const FibPath *outline, const FibPath *lumen)
{
    GPtrArray *polygons = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

    g_ptr_array_add (polygons, polygon_new (outline));
    if (lumen)
        g_ptr_array_add (polygons->pdata[0], round_ring (lumen, 1));
    if (is_valid (polygons->pdata[0]))
        return polygons;

    g_autoptr (GPtrArray) rings = fib_retrace (outline, lumen);
    g_ptr_array_set_size (polygons, 0);
    for (guint i = 0; i < rings->len; i++)
        if (fib_path_area (rings->pdata[i]) > 0)
            g_ptr_array_add (polygons, polygon_new (rings->pdata[i]));
    for (guint i = 0; i < rings->len; i++)
        if (fib_path_area (rings->pdata[i]) < 0)
            add_hole (polygons, rings->pdata[i]);
    if (polygons->len == 0) {
        g_autoptr (FibPath) box = box_around (outline);
        g_ptr_array_add (polygons, polygon_new (box));
    }
    return polygons;
}
