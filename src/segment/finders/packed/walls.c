#include "segment/finders/packed/walls.h"

#include "measure/curve.h"

/* While walls are painted, a label carries what the pixel is to its cell. */
#define LUMEN (1u << 31)
#define JOINED (1u << 30) /* wall that is known to be of one piece with the lumen's rim */
#define LABEL (JOINED - 1)

typedef struct {
    const GPtrArray *cells;
    FibPlane *plane;
    guint32 label;
    GArray *front; /* of Pixel: joined pixels whose neighbours are still to be looked at */
} Canvas;

typedef struct {
    int x, y;
} Pixel;

/* Beyond the edge the nearest pixel repeats. */
static guint32 *
pixel_at (const Canvas *canvas, int x, int y)
{
    const FibPlane *plane = canvas->plane;
    return (guint32 *) plane->pixels + (gsize) CLAMP (y, 0, plane->height - 1) * plane->width +
           CLAMP (x, 0, plane->width - 1);
}

/* A pixel becomes lumen only if all its neighbours can be this cell's, so the rim is never open. */
static void
paint_lumen (int y, int from_x, int to_x, gpointer data)
{
    const Canvas *canvas = data;

    for (int x = from_x; x < to_x; x++) {
        gboolean clear = TRUE;
        for (int n = 0; n < 9; n++) {
            guint32 owner = *pixel_at (canvas, x + n % 3 - 1, y + n / 3 - 1) & LABEL;
            clear &= !owner || owner == canvas->label;
        }
        if (!clear)
            continue;
        for (int n = 0; n < 9; n++) {
            guint32 *pixel = pixel_at (canvas, x + n % 3 - 1, y + n / 3 - 1);
            if (!*pixel)
                *pixel = canvas->label | JOINED;
        }
        *pixel_at (canvas, x, y) = canvas->label | LUMEN;
    }
}

/* How far a point lies from a cell's lumen, in thicknesses of its wall. */
static double
depth_in (const Canvas *canvas, guint32 label, FibPoint at)
{
    const FibCell *cell = canvas->cells->pdata[label - 1];
    int index = fib_curve_nearest (cell->lumen, at);

    return fib_point_distance (at, fib_curve_project (cell->lumen, at, &index)) / cell->wall_px;
}

static void
paint_wall (int y, int from_x, int to_x, gpointer data)
{
    const Canvas *canvas = data;
    guint32 *row = fib_plane_row (canvas->plane, y);

    for (int x = from_x; x < to_x; x++) {
        FibPoint at = { x + 0.5, y + 0.5 };
        if (row[x] & (LUMEN | JOINED))
            continue;
        if (!row[x] || depth_in (canvas, canvas->label, at) < depth_in (canvas, row[x], at))
            row[x] = canvas->label;
    }
}

static void
join_neighbours (const Canvas *canvas, Pixel from)
{
    static const Pixel sides[] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };
    guint32 label = *pixel_at (canvas, from.x, from.y) & LABEL;

    for (gsize i = 0; i < G_N_ELEMENTS (sides); i++) {
        Pixel to = { from.x + sides[i].x, from.y + sides[i].y };
        guint32 *pixel = pixel_at (canvas, to.x, to.y);
        if (*pixel == label) {
            *pixel |= JOINED;
            g_array_append_val (canvas->front, to);
        }
    }
}

/* Floods each wall from its rim; a scrap that a neighbour has cut off is not reached. */
static void
join_to_rims (const Canvas *canvas, FibPoint *anchors)
{
    for (int y = 0; y < canvas->plane->height; y++) {
        const guint32 *row = fib_plane_row (canvas->plane, y);
        for (int x = 0; x < canvas->plane->width; x++) {
            if (!(row[x] & JOINED))
                continue;
            anchors[(row[x] & LABEL) - 1] = (FibPoint){ x + 0.5, y + 0.5 };
            join_neighbours (canvas, (Pixel){ x, y });
            while (canvas->front->len) {
                Pixel next = g_array_index (canvas->front, Pixel, canvas->front->len - 1);
                g_array_set_size (canvas->front, canvas->front->len - 1);
                join_neighbours (canvas, next);
            }
        }
    }
}

FibPlane *
fib_walls_paint (const GPtrArray *cells, FibRect area, FibPoint *anchors, GCancellable *cancellable)
{
    g_autoptr (GArray) front = g_array_new (FALSE, FALSE, sizeof (Pixel));
    Canvas canvas = { cells, fib_plane_new (FIB_PIXEL_U32, area.width, area.height), 0, front };
    guint32 *pixels = canvas.plane->pixels;

    for (guint i = 0; i < cells->len; i++) {
        anchors[i] = (FibPoint){ -1, -1 };
        canvas.label = i + 1;
        fib_path_fill (((const FibCell *) cells->pdata[i])->lumen, area, paint_lumen, &canvas);
    }
    for (guint i = 0; i < cells->len && !g_cancellable_is_cancelled (cancellable); i++) {
        canvas.label = i + 1;
        fib_path_fill (((const FibCell *) cells->pdata[i])->outer, area, paint_wall, &canvas);
    }
    join_to_rims (&canvas, anchors);
    for (gsize i = 0, count = fib_plane_count (canvas.plane); i < count; i++)
        pixels[i] = pixels[i] & JOINED ? pixels[i] & LABEL : 0;
    return canvas.plane;
}
