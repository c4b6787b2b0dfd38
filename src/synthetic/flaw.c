#include "synthetic/flaw.h"

#define CRACK_PX 2.2

/* The two faces at a random place; a ring's polygons match point for point. */
static void
pick_faces (const FibSyntheticObject *fibre, GRand *random, FibPoint faces[2])
{
    guint index = g_rand_int_range (random, 0, (gint32) fibre->outer->len);
    int first = g_rand_boolean (random);

    faces[first] = *fib_polygon_at (fibre->outer, index);
    faces[!first] = *fib_polygon_at (fibre->lumen, index);
}

static double
heading (const FibPoint faces[2])
{
    return atan2 (faces[1].y - faces[0].y, faces[1].x - faces[0].x);
}

void
fib_flaw_paint_pore (const FibSyntheticObject *fibre, FibPlane *matter, GRand *random)
{
    FibPoint faces[2];
    pick_faces (fibre, random, faces);

    double wall = fib_point_distance (faces[0], faces[1]);
    g_autoptr (GArray) pore =
        fib_polygon_new_ellipse (fib_point_mix (faces[0], faces[1], 0.5), 0.18 * wall,
                                 g_rand_double_range (random, 0.2, 0.45) * wall, heading (faces));
    fib_polygon_paint (pore, -1, matter);
}

void
fib_flaw_paint_crack (const FibSyntheticObject *fibre, FibPlane *matter, GRand *random)
{
    FibPoint faces[2];
    pick_faces (fibre, random, faces);

    double depth = 0.55 * fib_point_distance (faces[0], faces[1]), half = CRACK_PX / 2;
    FibPoint corners[] = { { 0, -half }, { depth, -half }, { depth, half }, { 0, half } };
    g_autoptr (GArray) crack = g_array_append_vals (fib_polygon_new (), corners, G_N_ELEMENTS (corners));
    fib_polygon_move (crack, heading (faces), faces[0]);
    fib_polygon_paint (crack, -1, matter);
}

gboolean
fib_flaw_lodge (FibSyntheticObject *lodger, const FibSyntheticObject *host, double gap_px, GRand *random)
{
    FibPath lumen = { fib_polygon_at (host->lumen, 0), (int) host->lumen->len, TRUE };
    FibRect box = fib_path_bounds (&lumen);

    fib_synthetic_object_move (lodger, g_rand_double_range (random, 0, 2 * G_PI),
                               (FibPoint){ box.x + box.width / 2.0, box.y + box.height / 2.0 });
    for (guint i = 0; i < lodger->outer->len; i++)
        for (int k = 0; k < lumen.count; k++)
            if (fib_point_distance (*fib_polygon_at (lodger->outer, i), lumen.points[k]) < gap_px)
                return FALSE;
    return fib_path_contains (&lumen, *fib_polygon_at (lodger->outer, 0));
}
