#include "synthetic/varied/canvas.h"

guint32
fib_canvas_add (FibCanvas *canvas, FibClass kind, FibSprout sprout)
{
    g_array_append_val (canvas->sprouts, sprout);
    return fib_example_add (canvas->example, kind);
}

FibPlane *
fib_canvas_plane (const FibCanvas *canvas)
{
    return fib_plane_new (FIB_PIXEL_F32, canvas->side, canvas->side);
}

FibPoint
fib_canvas_anywhere (const FibCanvas *canvas)
{
    double x = fib_between (canvas->random, 0, canvas->side);
    return (FibPoint){ x, fib_between (canvas->random, 0, canvas->side) };
}

static float
ease (float share)
{
    return share * share * (3 - 2 * share);
}

float *
fib_canvas_noise (const FibCanvas *canvas, double size_px)
{
    int side = canvas->side, knots = (int) (side / MAX (1, size_px)) + 3;
    float step = (float) (1 / MAX (1, size_px)), start = (float) g_rand_double (canvas->random);
    g_autofree float *rows = g_new0 (float, (gsize) knots *side), *values = g_new0 (float, knots);
    float *noise = g_new0 (float, canvas->count);

    for (int row = 0; row < knots; row++) {
        for (int k = 0; k < knots; k++)
            values[k] = 1.3F * fib_jitter (canvas->random);
        for (int x = 0; x < side; x++) {
            float at = start + (float) x * step;
            int k = (int) at;
            rows[row * side + x] = values[k] + ease (at - (float) k) * (values[k + 1] - values[k]);
        }
    }
    for (int y = 0; y < side; y++) {
        float at = 1 - start + (float) y * step, share = ease (at - floorf (at));
        const float *above = rows + (gsize) MIN ((int) at, knots - 2) * side;

        for (int x = 0; x < side; x++)
            noise[y * side + x] = above[x] + share * (above[x + side] - above[x]);
    }
    return noise;
}

/* In short pieces, whose boxes hold few pixels that the line misses. */
void
fib_canvas_stroke (FibPlane *plane, FibPoint from, FibPoint to, double width_px, double amount)
{
    double length = fib_point_distance (from, to), reach = MAX (1, width_px) / 2 + 0.5;
    FibPoint way = fib_point_unit (fib_point_sub (to, from));
    int pieces = 1 + (int) (length / (8 + 2 * width_px));

    for (int i = 0; i < pieces; i++) {
        FibPoint ends[] = { fib_point_mix (from, to, (double) i / pieces),
                            fib_point_mix (from, to, (i + 1.0) / pieces) };
        FibRect box = fib_rect_intersect (
            fib_rect_grow (fib_path_bounds (&(FibPath){ ends, 2 }), (int) reach + 1), fib_plane_rect (plane));

        for (int y = box.y; y < box.y + box.height; y++) {
            float *row = fib_plane_row (plane, y);
            for (int x = box.x; x < box.x + box.width; x++) {
                FibPoint at = { x + 0.5, y + 0.5 };
                double along = fib_point_dot (fib_point_sub (at, from), way);
                double cover =
                    reach - fib_point_distance (at, fib_point_step (from, way, CLAMP (along, 0, length)));

                row[x] = MAX (row[x], (float) (MIN (cover, 1) * MIN (width_px, 1) * amount));
            }
        }
    }
}

void
fib_canvas_wisp (const FibCanvas *canvas, FibPlane *plane, FibPoint from, double length_px, double width_px,
                 double curl, double amount)
{
    double heading = fib_between (canvas->random, 0, 2 * G_PI),
           turn = fib_sometimes (canvas->random, 0.3, -curl, curl);

    for (int step = 0; 3 * step < length_px; step++) {
        FibPoint to = fib_point_step (from, (FibPoint){ cos (heading), sin (heading) }, MIN (3, length_px));

        fib_canvas_stroke (plane, from, to, width_px, amount);
        heading += turn + curl * fib_jitter (canvas->random);
        from = to;
    }
}
