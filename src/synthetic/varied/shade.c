/* Gives the specimen its grey: levels, textures, lines at the faces, and relief. */

#include "base/nearest.h"
#include "base/resample.h"
#include "synthetic/varied/canvas.h"

typedef struct {
    gboolean faint; /* walls have nearly the resin's grey, and are seen by their edges */
    double wall, lumen, spread, dim;
    double sign; /* of what is wall-like */
} Levels;

static Levels
choose_levels (const FibCanvas *canvas)
{
    static const double faint_shares[FIB_SPECIMEN_COUNT] = { 0, 0.03, 0, 0.12, 0.68, 0 };
    GRand *random = canvas->random;
    Levels levels = { !canvas->plain && fib_chance (random, faint_shares[canvas->specimen]) };

    levels.sign = fib_chance (random, canvas->specimen == FIB_SPECIMEN_PULP ? 0.7 : 0.5) ? 1 : -1;
    levels.wall = levels.faint ? fib_between (random, -0.25, 0.3) : levels.sign;
    levels.lumen = levels.sign * fib_sometimes (random,
                                                canvas->plain                           ? 0
                                                : canvas->specimen == FIB_SPECIMEN_PULP ? 0.25
                                                                                        : 0.6,
                                                -0.7, 0.35);
    levels.spread = fib_between_ratios (random, 0.01, 0.16);
    levels.dim = fib_sometimes (random, 0.3, 0, 0.2);
    return levels;
}

static void
paint_levels (FibCanvas *canvas, Levels levels)
{
    g_autofree float *walls = g_new0 (float, canvas->sprouts->len),
                     *lumens = g_new0 (float, canvas->sprouts->len);
    const float *strays = canvas->strays->pixels, *slits = canvas->slits->pixels;
    gboolean shared = canvas->specimen == FIB_SPECIMEN_HONEYCOMB;
    double lumen_spread = fib_sometimes (canvas->random, 0.4, 0, 0.15),
           filled = fib_sometimes (canvas->random, 0.25, 0, 0.1);
    float slit = levels.faint ? (float) -fib_between (canvas->random, 0.25, 1.1) : (float) levels.lumen;

    for (guint id = 1; id < canvas->sprouts->len; id++) {
        walls[id] = (float) (levels.wall + (shared ? 0.3 : 1) * levels.spread * fib_jitter (canvas->random));
        if (!shared && fib_chance (canvas->random, levels.dim))
            walls[id] *= (float) fib_between (canvas->random, 0.3, 0.7);
        lumens[id] = (float) (levels.lumen + lumen_spread * fib_jitter (canvas->random));
        if (fib_chance (canvas->random, filled))
            lumens[id] += (walls[id] - lumens[id]) * (float) fib_between (canvas->random, 0.2, 0.6);
    }
    for (gsize i = 0; i < canvas->count; i++) {
        guint32 id = canvas->ids[i];
        float base = canvas->parts[i] == FIB_PART_LUMEN ? lumens[id] : 0;

        canvas->grey[i] = canvas->parts[i] == FIB_PART_WALL ? walls[id] + slits[i] * (slit - walls[id])
                                                            : base + strays[i] * ((float) levels.sign - base);
    }
}

static void
add_textures (FibCanvas *canvas, Levels levels)
{
    GRand *random = canvas->random;
    double roughest = fib_between_ratios (random, 0.04, 0.24) * (canvas->plain  ? 0.3
                                                                 : levels.faint ? 0.6
                                                                                : 1),
           size = 1;

    for (int octave = 0; octave < 3; octave++) {
        size *= fib_between (random, 1.6, 3.4);

        g_autofree float *noise = fib_canvas_noise (canvas, size);
        float amounts[FIB_PART_UNLABELLED];

        for (int part = 0; part < FIB_PART_UNLABELLED; part++)
            amounts[part] =
                (float) (roughest * pow (g_rand_double (random), part == FIB_PART_BACKGROUND ? 1 : 2));
        for (gsize i = 0; i < canvas->count; i++)
            canvas->grey[i] += amounts[canvas->parts[i]] * noise[i];
    }
}

/* Winding lines that close into cells, as of membranes or etched grains. */
static void
add_mesh (FibCanvas *canvas, Levels levels)
{
    GRand *random = canvas->random;
    g_autofree float *noise = fib_canvas_noise (canvas, canvas->fibre_px * fib_between (random, 0.1, 0.4));
    g_autofree float *patches = fib_canvas_noise (canvas, 1.5 * canvas->fibre_px);
    float amount = (float) (fib_between (random, 0.15, 0.65) * (fib_chance (random, 0.6) ? levels.sign : -1));
    float width = (float) fib_between (random, 0.25, 0.6), least = (float) fib_between (random, -1.5, 0.7);

    for (gsize i = 0; i < canvas->count; i++)
        if (canvas->parts[i] == FIB_PART_BACKGROUND)
            canvas->grey[i] +=
                amount * MAX (0, 1 - fabsf (noise[i]) / width) * CLAMP (patches[i] - least, 0, 1);
}

static float
fade (float depth_px, float width_px)
{
    return CLAMP (width_px + 0.5F - depth_px, 0, 1);
}

/* A line round each fibre or only between neighbours, and a glow or a dome within the wall. */
static void
add_faces (FibCanvas *canvas, Levels levels)
{
    GRand *random = canvas->random;
    g_autoptr (FibPlane) walls = fib_plane_new (FIB_PIXEL_U32, canvas->side, canvas->side);
    gboolean solid = canvas->specimen >= FIB_SPECIMEN_RODS;

    for (gsize i = 0; i < canvas->count; i++)
        ((guint32 *) walls->pixels)[i] = canvas->parts[i] == FIB_PART_WALL;

    g_autoptr (FibPlane) outer = fib_depths (canvas->example->ids), faces = fib_depths (walls);
    g_autofree float *patches = fib_canvas_noise (canvas, canvas->fibre_px * fib_between (random, 0.2, 0.6));
    float line =
        (float) (levels.faint ? fib_between (random, 0.25, 1.1) * (fib_chance (random, 0.96) ? -1 : 1)
                              : fib_sometimes (random, 0.35, -0.8, 0.45));
    float line_px = (float) (canvas->fibre_px * fib_between (random, 0.01, solid ? 0.07 : 0.025));
    float seam = (float) fib_sometimes (random, 0.65, solid ? 0 : -0.3, 0.6),
          seam_px = (float) fib_between (random, 0.3, 1);
    float glow = (float) (levels.sign * fib_sometimes (random, 0.5, -0.5, 0.6)) * (levels.faint ? 0.4F : 1);
    float glow_px = (float) (canvas->fibre_px * fib_between_ratios (random, 0.025, solid ? 0.35 : 0.08));
    float patchy = (float) fib_between (random, 0, 0.6), outside = (float) g_rand_double (random);

    for (gsize i = 0; i < canvas->count; i++) {
        float depth = ((const float *) outer->pixels)[i], face = ((const float *) faces->pixels)[i];
        float strength = MAX (0, 1 + patchy * patches[i]);

        if (canvas->parts[i] != FIB_PART_WALL) {
            canvas->grey[i] += line * strength * fade (face, 2 * outside * line_px * strength);
            continue;
        }
        canvas->grey[i] += glow * MAX (0, 1 - face / (2 * glow_px));
        canvas->grey[i] +=
            line * strength * fade (levels.faint ? MIN (depth, face) : face, 2 * (1 - outside) * line_px);
        if (face > depth + 0.4F)
            canvas->grey[i] -= (float) levels.wall * seam * strength * fade (depth, seam_px);
    }
}

static FibPlane *
blurred_heights (const FibCanvas *canvas, double blur_px)
{
    FibPlane *heights = fib_canvas_plane (canvas);

    for (gsize i = 0; i < canvas->count; i++)
        ((float *) heights->pixels)[i] =
            canvas->parts[i] == FIB_PART_WALL ? 1 - 0.6F * ((const float *) canvas->slits->pixels)[i] : 0;
    fib_blur (heights, blur_px);
    return heights;
}

/* Fibres stand proud of the resin: one flank is lit, and beyond the other lies a shadow. */
static void
add_relief (FibCanvas *canvas, Levels levels)
{
    GRand *random = canvas->random;
    g_autoptr (FibPlane) heights =
        blurred_heights (canvas, canvas->fibre_px * fib_between (random, 0.015, 0.05));
    g_autofree float *patches = fib_canvas_noise (canvas, canvas->fibre_px);
    double heading = fib_between (random, 0, 2 * G_PI),
           length = canvas->fibre_px * fib_between (random, 0.03, 0.2);
    int across = (int) lround (length * cos (heading)), down = (int) lround (length * sin (heading)),
        last = canvas->side - 1;
    float light = (float) fib_sometimes (random, 0.6, 0, levels.faint ? 0.45 : 0.35);
    float shadow = (float) fib_sometimes (random, levels.faint ? 0.8 : 0.3, 0.2, levels.faint ? 1.6 : 0.6);
    const float *height = heights->pixels;

    for (int y = 0, i = 0; y <= last; y++) {
        for (int x = 0; x <= last; x++, i++) {
            float before = height[CLAMP (y - down, 0, last) * canvas->side + CLAMP (x - across, 0, last)];
            float strength = MAX (0, 1 + 0.35F * patches[i]);

            canvas->grey[i] += light * strength * (height[i] - before);
            if (canvas->parts[i] != FIB_PART_WALL)
                canvas->grey[i] -= shadow * strength * before;
        }
    }
}

void
fib_canvas_shade (FibCanvas *canvas)
{
    Levels levels = choose_levels (canvas);

    paint_levels (canvas, levels);
    add_textures (canvas, levels);
    if (canvas->plain)
        return;
    if (canvas->specimen != FIB_SPECIMEN_HONEYCOMB && fib_chance (canvas->random, levels.faint ? 0.08 : 0.25))
        add_mesh (canvas, levels);
    add_faces (canvas, levels);
    if (fib_chance (canvas->random, levels.faint ? 0.95 : 0.3))
        add_relief (canvas, levels);
}
