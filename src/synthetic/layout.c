#include "synthetic/layout.h"

#define CELL_PX 3
#define FREE_ATTEMPTS 300
#define CONTACT_ATTEMPTS 4

/* A cell holds 0, the number of the one object that is near it, or this. */
#define CONTESTED G_MAXUINT32

typedef struct {
    const FibSyntheticObject *object;
    double angle;
    FibPoint centre;
} Place;

struct FibLayout {
    int width, height;
    double gap_px;
    FibPlane *cells;
    GArray *places; /* object n is at n - 1 */
};

FibLayout *
fib_layout_new (int width, int height, double gap_px)
{
    FibLayout *layout = g_new (FibLayout, 1);
    *layout =
        (FibLayout){ width, height, gap_px,
                     fib_plane_new (FIB_PIXEL_U32, fib_div_up (width, CELL_PX), fib_div_up (height, CELL_PX)),
                     g_array_new (FALSE, FALSE, sizeof (Place)) };
    return layout;
}

void
fib_layout_free (FibLayout *layout)
{
    fib_plane_unref (layout->cells);
    g_array_unref (layout->places);
    g_free (layout);
}

/* NULL outside the image. */
static guint32 *
cell_at (const FibLayout *layout, FibPoint point)
{
    if (point.x < 0 || point.y < 0 || point.x >= layout->width || point.y >= layout->height)
        return NULL;
    return (guint32 *) fib_plane_row (layout->cells, (int) point.y / CELL_PX) + (int) point.x / CELL_PX;
}

gboolean
fib_layout_is_free (const FibLayout *layout, FibPoint point, const FibSyntheticObject *owner)
{
    const guint32 *cell = cell_at (layout, point);
    return !cell || *cell == 0 ||
           (*cell != CONTESTED && g_array_index (layout->places, Place, *cell - 1).object == owner);
}

/* The centres of the cells that the polygon covers. */
static GArray *
inside_points (const GArray *polygon)
{
    FibRect bounds = fib_polygon_bounds (polygon);
    FibPoint origin = { CELL_PX * floor ((double) bounds.x / CELL_PX),
                        CELL_PX * floor ((double) bounds.y / CELL_PX) };
    g_autoptr (FibPlane) cover =
        fib_plane_new (FIB_PIXEL_F32, bounds.width / CELL_PX + 2, bounds.height / CELL_PX + 2);
    g_autoptr (GArray) small = fib_polygon_new ();
    GArray *points = fib_polygon_new ();

    for (guint i = 0; i < polygon->len; i++) {
        FibPoint offset = fib_point_sub (*fib_polygon_at (polygon, i), origin);
        fib_polygon_append (small, (FibPoint){ offset.x / CELL_PX, offset.y / CELL_PX });
    }
    fib_polygon_paint (small, 1, cover);
    for (int y = 0; y < cover->height; y++) {
        for (int x = 0; x < cover->width; x++) {
            if (fib_plane_get (cover, x, y) > 0.5)
                fib_polygon_append (points, fib_point_step (origin, (FibPoint){ x + 0.5, y + 0.5 }, CELL_PX));
        }
    }
    return points;
}

static gboolean
all_free (const FibLayout *layout, const GArray *points, const FibSyntheticObject *partner)
{
    for (guint i = 0; i < points->len; i++) {
        if (!fib_layout_is_free (layout, *fib_polygon_at (points, i), partner))
            return FALSE;
    }
    return TRUE;
}

static void
claim_around (FibLayout *layout, FibPoint point, double radius)
{
    int reach = (int) (radius / CELL_PX);

    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            guint32 *cell = cell_at (layout, fib_point_step (point, (FibPoint){ x, y }, CELL_PX));
            if (cell && *cell != layout->places->len)
                *cell = *cell == 0 ? layout->places->len : CONTESTED;
        }
    }
}

/* Takes the place for the object, which lies around the origin, if it is free. */
static gboolean
try_place (FibLayout *layout, FibSyntheticObject *object, Place place, const FibSyntheticObject *partner)
{
    if (!fib_layout_is_free (layout, place.centre, partner))
        return FALSE;

    g_autoptr (GArray) outline = g_array_copy (object->outer);
    fib_polygon_move (outline, place.angle, place.centre);
    if (!all_free (layout, outline, partner))
        return FALSE;

    g_autoptr (GArray) inside = inside_points (outline);
    if (!all_free (layout, inside, partner))
        return FALSE;

    place.object = object;
    g_array_append_val (layout->places, place);
    for (guint i = 0; i < inside->len; i++)
        claim_around (layout, *fib_polygon_at (inside, i), 0);
    for (guint i = 0; i < outline->len; i++)
        claim_around (layout, *fib_polygon_at (outline, i), layout->gap_px + CELL_PX - 1);
    fib_synthetic_object_move (object, place.angle, place.centre);
    return TRUE;
}

gboolean
fib_layout_place (FibLayout *layout, FibSyntheticObject *object, GRand *random)
{
    for (int attempt = 0; attempt < FREE_ATTEMPTS; attempt++) {
        Place place = { .angle = g_rand_double_range (random, 0, 2 * G_PI) };
        place.centre.x = g_rand_double_range (random, 0, layout->width);
        place.centre.y = g_rand_double_range (random, 0, layout->height);
        if (try_place (layout, object, place, NULL))
            return TRUE;
    }
    return FALSE;
}

static Place
place_of (const FibLayout *layout, const FibSyntheticObject *object)
{
    guint i = layout->places->len - 1;
    while (g_array_index (layout->places, Place, i).object != object)
        i--;
    return g_array_index (layout->places, Place, i);
}

gboolean
fib_layout_place_against (FibLayout *layout, FibSyntheticObject *object, FibSyntheticObject *partner,
                          GRand *random)
{
    Place fixed = place_of (layout, partner);
    double run_up = fib_polygon_perimeter (object->outer) + fib_polygon_perimeter (partner->outer);

    for (int attempt = 0; attempt < CONTACT_ATTEMPTS; attempt++) {
        double bearing = fixed.angle + G_PI_2 + G_PI * attempt + g_rand_double_range (random, -0.5, 0.5);
        FibPoint approach = { cos (bearing), sin (bearing) };
        Place place = { .angle = fixed.angle + g_rand_double_range (random, -0.12, 0.12),
                        .centre = fib_point_step (fixed.centre, approach, -run_up) };
        g_autoptr (GArray) outline = g_array_copy (object->outer);

        fib_polygon_move (outline, place.angle, place.centre);
        double travel = fib_polygon_travel (outline, partner->outer, approach);
        if (!isfinite (travel))
            continue;
        place.centre = fib_point_step (place.centre, approach, travel);
        if (cell_at (layout, place.centre) && try_place (layout, object, place, partner)) {
            object->touching = partner->touching = TRUE;
            return TRUE;
        }
    }
    return FALSE;
}
