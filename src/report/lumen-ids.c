#include "report/lumen-ids.h"

typedef struct {
    const FibFibre *fibre;
    FibRect bounds;
} Lumen;

struct FibLumenIds {
    FibRect region;
    const FibPlane *walls;
    GArray *lumens; /* of Lumen, in the order of painting */
};

static int
widest_first (gconstpointer first, gconstpointer second)
{
    return ((const Lumen *) second)->fibre->box.width - ((const Lumen *) first)->fibre->box.width;
}

FibLumenIds *
fib_lumen_ids_new (const FibResult *result, const FibPlane *wall_ids)
{
    FibLumenIds *ids = g_new (FibLumenIds, 1);

    *ids = (FibLumenIds){ result->region, wall_ids, g_array_new (FALSE, FALSE, sizeof (Lumen)) };
    for (guint i = 0; i < result->fibres->len; i++) {
        const FibFibre *fibre = result->fibres->pdata[i];
        if (fibre->lumen)
            g_array_append_vals (ids->lumens, &(Lumen){ fibre, fib_path_bounds (fibre->lumen) }, 1);
    }
    g_array_sort (ids->lumens, widest_first);
    return ids;
}

void
fib_lumen_ids_free (FibLumenIds *ids)
{
    g_array_unref (ids->lumens);
    g_free (ids);
}

typedef struct {
    const FibLumenIds *ids;
    FibPlane *rows;
    int top;
    guint32 id;
} Brush;

static void
paint_span (int y, int from_x, int to_x, gpointer data)
{
    const Brush *brush = data;
    FibRect region = brush->ids->region;
    const guint32 *walls = fib_plane_row (brush->ids->walls, y - region.y);
    guint32 *lumens = fib_plane_row (brush->rows, y - brush->top), id = brush->id;

    for (int x = from_x; x < to_x; x++)
        if (!walls[x - region.x])
            lumens[x] = id;
}

void
fib_lumen_ids_paint (const FibLumenIds *ids, FibPlane *rows, int top)
{
    FibRect band = fib_rect_intersect (ids->region, (FibRect){ 0, top, rows->width, rows->height });

    for (guint i = 0; i < ids->lumens->len; i++) {
        const Lumen *lumen = &g_array_index (ids->lumens, Lumen, i);
        if (!fib_rect_is_empty (fib_rect_intersect (lumen->bounds, band)))
            fib_path_fill (lumen->fibre->lumen, band, paint_span,
                           &(Brush){ ids, rows, top, lumen->fibre->id });
    }
}
