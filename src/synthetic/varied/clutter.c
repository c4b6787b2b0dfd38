/* What a section shows that is no fibre. */

#include "base/resample.h"
#include "synthetic/varied/canvas.h"

/* A count that follows the area, given for that of a hundred usual fibres. */
static int
some (const FibCanvas *canvas, double share, double most)
{
    return (int) ceil (fib_sometimes (canvas->random, share, 0, most) * (double) canvas->count /
                       pow (10 * canvas->fibre_px, 2));
}

void
fib_canvas_litter (FibCanvas *canvas)
{
    GRand *random = canvas->random;
    double size = canvas->fibre_px;

    for (int i = some (canvas, canvas->specimen == FIB_SPECIMEN_PULP ? 0.85 : 0.3, 70); i > 0; i--) {
        FibPoint at = fib_canvas_anywhere (canvas);
        double length = size * fib_between_ratios (random, 0.05, 0.7),
               width = size * fib_between (random, 0.012, 0.05);
        fib_canvas_wisp (canvas, canvas->strays, at, length, width, 0.3, fib_between (random, 0.6, 1));
    }
    for (int i = some (canvas, 0.35, 200); i > 0; i--) {
        FibPoint at = fib_canvas_anywhere (canvas);
        double width = size * fib_between_ratios (random, 0.03, 0.17);
        fib_canvas_wisp (canvas, canvas->strays, at, width, width, 0.8, fib_between (random, 0.4, 1));
    }
}

static void
add_plane (FibCanvas *canvas, const FibPlane *plane, double amount, gboolean only_in_resin)
{
    for (gsize i = 0; i < canvas->count; i++)
        if (!only_in_resin || !canvas->ids[i])
            canvas->grey[i] += (float) amount * ((const float *) plane->pixels)[i];
}

/* Dark holes beside bright walls, some with a bright grain in them. */
static void
add_bubbles (FibCanvas *canvas)
{
    g_autoptr (FibPlane) holes = fib_canvas_plane (canvas), grains = fib_canvas_plane (canvas);
    double walls = 0;

    for (gsize i = 0; i < canvas->count; i++)
        walls += canvas->parts[i] == FIB_PART_WALL ? canvas->grey[i] : 0;
    for (int i = some (canvas, 1, 8); i > 0; i--) {
        FibPoint at = fib_canvas_anywhere (canvas);
        double width = canvas->fibre_px * fib_between (canvas->random, 0.15, 0.7);

        fib_canvas_stroke (holes, at, at, width, 1);
        fib_canvas_stroke (grains, at, at, width * fib_sometimes (canvas->random, 0.6, 0.3, 0.7), 1);
    }
    add_plane (canvas, holes, copysign (fib_between (canvas->random, 0.3, 1), -walls), TRUE);
    add_plane (canvas, grains, copysign (fib_between (canvas->random, 1, 2.2), walls), TRUE);
}

/* Scratches, charging streaks, dust, and the curled rims of stains. */
static void
add_marks (FibCanvas *canvas)
{
    GRand *random = canvas->random;
    g_autoptr (FibPlane) marks = fib_canvas_plane (canvas);
    double size = canvas->fibre_px;

    for (int i = some (canvas, 0.5, 5); i > 0; i--) {
        FibPoint at = fib_canvas_anywhere (canvas);
        double length = size * fib_between (random, 2, 14),
               width = size * fib_between_ratios (random, 0.008, 0.07);
        fib_canvas_wisp (canvas, marks, at, length, width, 0.002, fib_between (random, 0.3, 1));
    }
    for (int i = some (canvas, 0.35, 10); i > 0; i--) {
        FibPoint at = fib_canvas_anywhere (canvas);
        double length = size * fib_between_ratios (random, 0.1, 2.5),
               width = size * fib_between (random, 0.02, 0.09);
        fib_canvas_wisp (canvas, marks, at, length, width, 0.22, fib_between (random, 0.5, 1));
    }
    add_plane (canvas, marks, fib_between (random, -1.2, 1.2), FALSE);
}

/* Where the specimen charges, the beam leaves straight, glaring lines. */
static void
add_streaks (FibCanvas *canvas)
{
    g_autoptr (FibPlane) streaks = fib_canvas_plane (canvas);
    float level = (float) fib_between (canvas->random, 1.1, 2.2);

    for (int i = some (canvas, 1, 8); i > 0; i--) {
        FibPoint at = fib_canvas_anywhere (canvas),
                 half = { canvas->fibre_px * fib_between (canvas->random, 1.2, 4), 0 };
        fib_canvas_stroke (streaks, fib_point_sub (at, half), fib_point_add (at, half),
                           canvas->fibre_px * fib_between (canvas->random, 0.03, 0.16), 1);
    }
    for (gsize i = 0; i < canvas->count; i++)
        canvas->grey[i] += ((const float *) streaks->pixels)[i] * (level - canvas->grey[i]);
}

/* Grains far denser than anything else, which the detector cannot tell apart from white. */
static void
add_flares (FibCanvas *canvas)
{
    g_autoptr (FibPlane) flares = fib_canvas_plane (canvas);

    for (int i = some (canvas, 1, 5); i > 0; i--) {
        FibPoint at = fib_canvas_anywhere (canvas);
        double width = canvas->fibre_px * fib_between (canvas->random, 0.15, 0.4);
        fib_canvas_wisp (canvas, flares, at, width * fib_between (canvas->random, 0.3, 3), width, 0.5, 1);
    }
    add_plane (canvas, flares, fib_between (canvas->random, 1.5, 4), TRUE);
}

/* Parallel lines from a knife or a grinding wheel, some of them grainy. */
static void
add_knife_marks (FibCanvas *canvas)
{
    GRand *random = canvas->random;
    g_autofree float *lines = g_new0 (float, 3 * (gsize) canvas->side),
                     *grain = fib_canvas_noise (canvas, 1.5);
    double heading = fib_between (random, 0, G_PI), amount = fib_between_ratios (random, 0.04, 0.3),
           value = 0;
    double memory = fib_between (random, 0.2, 0.85), grainy = fib_sometimes (random, 0.6, 0, 1),
           on_fibres = g_rand_double (random);
    FibPoint normal = { cos (heading), sin (heading) };

    for (int i = 0; i < 3 * canvas->side; i++) {
        value = memory * value + sqrt (1 - memory * memory) * fib_jitter (random);
        lines[i] = (float) (amount * value * (value < 0 ? -value : 0.6));
    }
    for (int y = 0, i = 0; y < canvas->side; y++) {
        for (int x = 0; x < canvas->side; x++, i++) {
            double at = canvas->side + x * normal.x + y * normal.y;
            int k = (int) at;
            double line = lines[k] + (at - k) * (lines[k + 1] - lines[k]);

            canvas->grey[i] += (float) (line * (1 + grainy * grain[i]) * (canvas->ids[i] ? on_fibres : 1));
        }
    }
}

/* Voids, pools, and the end of the specimen: areas far larger than a fibre, with ragged or straight borders.
 */
static void
add_zones (FibCanvas *canvas)
{
    GRand *random = canvas->random;
    g_autofree float *zones = fib_canvas_noise (canvas, canvas->fibre_px * fib_between (random, 3, 8));
    g_autofree float *rags = fib_canvas_noise (canvas, canvas->fibre_px * fib_between (random, 0.1, 0.5));
    double amount = fib_between (random, -1.5, 1.5), sharpness = fib_between_ratios (random, 3, 40);
    double ragged = fib_sometimes (random, 0.6, 0, 0.1), level = fib_between (random, 0, 1.2);
    gboolean everywhere = fib_chance (random, 0.5), straight = fib_chance (random, 0.25);

    for (gsize i = 0; i < canvas->count; i++) {
        double zone = straight ? 2.0 * (double) i / (double) canvas->count - 0.5 : zones[i];
        double cover = CLAMP ((zone + ragged * rags[i] - level) * sharpness, 0, 1);

        canvas->grey[i] += (float) (amount * cover * (everywhere ? 0.7 : !canvas->ids[i]));
    }
}

void
fib_canvas_mar (FibCanvas *canvas)
{
    GRand *random = canvas->random;
    gboolean cut = canvas->specimen >= FIB_SPECIMEN_BEANS;

    if (canvas->specimen == FIB_SPECIMEN_PULP && fib_chance (random, 0.6))
        add_bubbles (canvas);
    if (fib_chance (random, cut ? 0.6 : 0.15))
        add_knife_marks (canvas);
    if (fib_chance (random, 0.15))
        add_streaks (canvas);
    if (fib_chance (random, 0.15))
        add_flares (canvas);
    if (fib_chance (random, 0.6))
        add_marks (canvas);
    if (fib_chance (random, cut ? 0.4 : 0.15))
        add_zones (canvas);
    if (fib_chance (random, 0.4))
        fib_canvas_letter (canvas);
}
