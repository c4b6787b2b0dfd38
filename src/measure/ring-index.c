#include "measure/ring-index.h"

/* A side in one row's list. */
typedef struct {
    int side;
    guint next; /* from 1; 0 ends the list */
} Link;

struct FibRingIndex {
    const FibPath *ring;
    FibRect bounds;
    guint *rows; /* the first link of each */
    GArray *links;
};

FibRingIndex *
fib_ring_index_new (const FibPath *ring)
{
    FibRingIndex *index = g_new (FibRingIndex, 1);
    FibRect bounds = fib_rect_grow (fib_path_bounds (ring), 1);

    *index = (FibRingIndex){ ring, bounds, g_new0 (guint, bounds.height),
                             g_array_new (FALSE, FALSE, sizeof (Link)) };
    for (int side = 0; side < ring->count; side++) {
        double from = ring->points[side].y, to = fib_path_at (ring, side + 1).y;
        for (int y = (int) floor (MIN (from, to)); y <= (int) floor (MAX (from, to)); y++) {
            g_array_append_vals (index->links, &(Link){ side, index->rows[y - bounds.y] }, 1);
            index->rows[y - bounds.y] = index->links->len;
        }
    }
    return index;
}

void
fib_ring_index_free (FibRingIndex *index)
{
    g_array_unref (index->links);
    g_free (index->rows);
    g_free (index);
}

gboolean
fib_ring_index_contains (const FibRingIndex *index, FibPoint point)
{
    gboolean inside = FALSE;

    if (!(point.y >= index->bounds.y && point.y < index->bounds.y + index->bounds.height))
        return FALSE;
    for (guint next = index->rows[(int) floor (point.y) - index->bounds.y]; next;) {
        Link link = g_array_index (index->links, Link, next - 1);
        FibPoint a = index->ring->points[link.side], b = fib_path_at (index->ring, link.side + 1);

        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
        next = link.next;
    }
    return inside;
}
