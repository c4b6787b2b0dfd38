#include "segment/finders/packed/choose.h"

/* What a cell's merit loses if all its wall belongs to better cells, and if none of its outer face shows. */
#define CLAIMED_WEIGHT 7
#define OUTLINED_WEIGHT 3
/* Claims are looked up this far into a wall, where the neighbour across a shared one does not reach. */
#define CLAIM_DEPTH 0.35

typedef struct {
    FibPlane *plane; /* U32 */
    guint32 label;
    gboolean met;
} Brush;

static void
paint_span (int y, int from_x, int to_x, gpointer data)
{
    const Brush *brush = data;
    guint32 *row = fib_plane_row (brush->plane, y);

    for (int x = from_x; x < to_x; x++)
        row[x] = brush->label;
}

static void
feel_span (int y, int from_x, int to_x, gpointer data)
{
    Brush *brush = data;
    const guint32 *row = fib_plane_row (brush->plane, y);

    for (int x = from_x; x < to_x && !brush->met; x++)
        brush->met = row[x] != 0;
}

GPtrArray *
fib_cells_apart (const GPtrArray *cells, FibRect area)
{
    g_autoptr (FibPlane) taken = fib_plane_new (FIB_PIXEL_U32, area.width, area.height);
    GPtrArray *kept = g_ptr_array_new ();

    for (guint i = 0; i < cells->len; i++) {
        FibCell *cell = cells->pdata[i];
        Brush brush = { taken, 1 };

        if (cell->merit < 0)
            continue;
        fib_path_fill (cell->lumen, area, feel_span, &brush);
        if (brush.met)
            continue;
        fib_path_fill (cell->lumen, area, paint_span, &brush);
        g_ptr_array_add (kept, cell);
    }
    return kept;
}

/* The share of a ring `depth_px` into the cell's wall that is claimed. */
static double
claimed_share (const FibCell *cell, const FibPlane *claims, double depth_px)
{
    FibScene scene = { .labels = claims };
    int claimed = 0;

    for (int i = 0; i < cell->lumen->count; i++)
        claimed += fib_scene_label (&scene, fib_cell_point (cell, i, depth_px)) == 1;
    return (double) claimed / cell->lumen->count;
}

GPtrArray *
fib_cells_walled (const GPtrArray *cells, FibRect area)
{
    g_autoptr (FibPlane) claims = fib_plane_new (FIB_PIXEL_U32, area.width, area.height);
    GPtrArray *kept = g_ptr_array_new ();

    for (guint i = 0; i < cells->len; i++) {
        FibCell *cell = cells->pdata[i];

        cell->claimed = claimed_share (cell, claims, MIN (cell->crest_px, CLAIM_DEPTH * cell->wall_px));
        cell->merit -= CLAIMED_WEIGHT * cell->claimed + OUTLINED_WEIGHT * (1 - cell->outlined);
        if (cell->merit < 0)
            continue;
        fib_path_fill (cell->outer, area, paint_span, &(Brush){ claims, 1 });
        g_ptr_array_add (kept, cell);
    }
    return kept;
}

FibPlane *
fib_cells_paint_lumens (const GPtrArray *cells, double least_merit, FibRect area)
{
    FibPlane *lumens = fib_plane_new (FIB_PIXEL_U32, area.width, area.height);

    for (guint i = 0; i < cells->len; i++) {
        const FibCell *cell = cells->pdata[i];
        if (cell->merit >= least_merit)
            fib_path_fill (cell->lumen, area, paint_span, &(Brush){ lumens, i + 1 });
    }
    return lumens;
}
