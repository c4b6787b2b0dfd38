#include "study/approved.h"

static gboolean
is_approved (const FibFibre *fibre)
{
    return fibre->marks.verdict != FIB_VERDICT_EXCLUDE &&
           (fibre->marks.accepted || fib_fibre_changed_by_hand (fibre));
}

typedef struct {
    FibExample *example;
    const FibPlane *walls;
    FibRect region;
    guint32 id;
} Brush;

static void
paint_lumen (int y, int from_x, int to_x, gpointer data)
{
    const Brush *brush = data;
    int row = y - brush->region.y;

    for (int x = from_x - brush->region.x; x < to_x - brush->region.x; x++) {
        if (fib_plane_get (brush->walls, x, row) == 0) {
            fib_plane_set (brush->example->ids, x, row, brush->id);
            fib_plane_set (brush->example->parts, x, row, FIB_PART_LUMEN);
        }
    }
}

static void
paint_object (Brush brush, const FibFibre *fibre)
{
    FibRect box = fib_rect_intersect (fib_rect_move (fibre->box, -brush.region.x, -brush.region.y),
                                      fib_plane_rect (brush.walls));

    brush.id = fib_class_is_fibre (fibre->kind) ? fib_example_add (brush.example, fibre->kind) : 0;
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            if (fib_plane_get (brush.walls, x, y) == fibre->id) {
                fib_plane_set (brush.example->ids, x, y, brush.id);
                fib_plane_set (brush.example->parts, x, y, brush.id ? FIB_PART_WALL : FIB_PART_BACKGROUND);
            }
        }
    }
    if (brush.id && fibre->lumen)
        fib_path_fill (fibre->lumen, brush.region, paint_lumen, &brush);
}

FibExample *
fib_approved_example (const FibDocument *document)
{
    const FibCheckpoint *checkpoint = document->checkpoint;
    g_autoptr (FibExample) example =
        fib_example_new (fib_plane_crop (document->source->grey, document->region));
    g_autoptr (FibPlane) walls = fib_id_runs_plane (checkpoint->ids),
                         changed = fib_id_runs_plane (checkpoint->pinned);
    guint8 *parts = example->parts->pixels;
    gsize count = fib_plane_count (walls);

    for (gsize i = 0; i < count; i++)
        parts[i] = ((const guint8 *) changed->pixels)[i] && !((const guint32 *) walls->pixels)[i]
                       ? FIB_PART_BACKGROUND
                       : FIB_PART_UNLABELLED;
    /* A shive is fibres that nobody has told apart, and a ring that the edge cuts has no lumen to teach. */
    for (guint i = 0; i < checkpoint->result->fibres->len; i++) {
        const FibFibre *fibre = checkpoint->result->fibres->pdata[i];
        if (is_approved (fibre) && fibre->kind != FIB_CLASS_SHIVE &&
            (fibre->kind != FIB_CLASS_INTACT || fibre->lumen))
            paint_object ((Brush){ example, walls, document->region }, fibre);
    }
    for (gsize i = 0; i < count; i++)
        if (parts[i] != FIB_PART_UNLABELLED)
            return g_steal_pointer (&example);
    return NULL;
}
