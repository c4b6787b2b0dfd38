#include "report/lumen-ids.h"

typedef struct {
    const FibPlane *walls;
    FibPlane *lumens;
    guint32 id;
} Brush;

static void
paint_span (int y, int from_x, int to_x, gpointer data)
{
    const Brush *brush = data;
    const guint32 *walls = fib_plane_row (brush->walls, y);
    guint32 *lumens = fib_plane_row (brush->lumens, y);

    for (int x = from_x; x < to_x; x++)
        if (!walls[x])
            lumens[x] = brush->id;
}

static int
widest_first (gconstpointer first, gconstpointer second)
{
    return (*(FibFibre *const *) second)->box.width - (*(FibFibre *const *) first)->box.width;
}

FibPlane *
fib_lumen_ids (const FibResult *result, const FibPlane *wall_ids)
{
    Brush brush = { wall_ids, fib_plane_new (wall_ids->type, wall_ids->width, wall_ids->height) };
    g_autoptr (GPtrArray) fibres = g_ptr_array_new ();

    g_ptr_array_extend (fibres, result->fibres, NULL, NULL);
    g_ptr_array_sort (fibres, widest_first);
    for (guint i = 0; i < fibres->len; i++) {
        const FibFibre *fibre = fibres->pdata[i];
        brush.id = fibre->id;
        if (fibre->lumen)
            fib_path_fill (fibre->lumen, result->region, paint_span, &brush);
    }
    return brush.lumens;
}
