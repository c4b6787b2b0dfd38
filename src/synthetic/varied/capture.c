/* The microscope, its detector and its file. */

#include "base/resample.h"
#include "base/sample.h"
#include "synthetic/varied/canvas.h"

#define BLOCK 8
#define LEVEL_SAMPLES 1000

/* The fringe of phase contrast, or of a sharpening filter. */
static void
add_halo (FibCanvas *canvas, double most)
{
    g_autoptr (FibPlane) wide =
        fib_plane_crop (canvas->example->grey, fib_plane_rect (canvas->example->grey));
    float amount = (float) fib_between (canvas->random, 0.3, most);

    fib_blur (wide, canvas->fibre_px * fib_between (canvas->random, 0.04, 0.22));
    for (gsize i = 0; i < canvas->count; i++)
        canvas->grey[i] += amount * (canvas->grey[i] - ((const float *) wide->pixels)[i]);
}

static void
add_noise (FibCanvas *canvas, double amount, double blur_px)
{
    g_autoptr (FibPlane) noise = fib_canvas_plane (canvas);
    double speckle = fib_sometimes (canvas->random, 0.1, 0, 0.006);
    float *values = noise->pixels;

    for (gsize i = 0; i < canvas->count; i++)
        values[i] = fib_jitter (canvas->random);
    fib_blur (noise, blur_px);
    for (gsize i = 0; i < canvas->count; i++)
        canvas->grey[i] += (float) (amount * (1 + 1.3 * blur_px)) * values[i];
    for (int i = (int) (speckle * (double) canvas->count); i > 0; i--) {
        int at = g_rand_int_range (canvas->random, 0, (int) canvas->count);
        canvas->grey[at] = (float) fib_between (canvas->random, -2, 2);
    }
}

static double
level_at_share (const FibCanvas *canvas, double share)
{
    double samples[LEVEL_SAMPLES];

    g_assert (canvas->count > 0);
    for (int i = 0; i < LEVEL_SAMPLES; i++)
        samples[i] = canvas->grey[(gsize) i * 7919 % canvas->count];
    return fib_quantile (samples, LEVEL_SAMPLES, share);
}

static void
clip (FibCanvas *canvas)
{
    float low = (float) level_at_share (canvas, fib_sometimes (canvas->random, 0.4, 0, 0.25));
    float high = (float) level_at_share (canvas, 1 - fib_sometimes (canvas->random, 0.7, 0, 0.35));

    for (gsize i = 0; high - low > 0.6F && i < canvas->count; i++)
        canvas->grey[i] = CLAMP (canvas->grey[i], low, high);
}

/* The cosine transform of a block's rows, or its inverse, written to the columns of another. */
static void
transform (float waves[BLOCK][BLOCK], gboolean inverse, float from[BLOCK][BLOCK], float to[BLOCK][BLOCK])
{
    for (int row = 0; row < BLOCK; row++) {
        for (int k = 0; k < BLOCK; k++) {
            to[k][row] = 0;
            for (int n = 0; n < BLOCK; n++)
                to[k][row] += from[row][n] * (inverse ? waves[n][k] : waves[k][n]);
        }
    }
}

/* As JPEG does: each block's waves are rounded, the finer ones more coarsely. */
static void
compress (FibCanvas *canvas, float step)
{
    float waves[BLOCK][BLOCK], block[BLOCK][BLOCK], half[BLOCK][BLOCK];
    int blocks = canvas->side / BLOCK;

    for (int k = 0; k < BLOCK; k++)
        for (int n = 0; n < BLOCK; n++)
            waves[k][n] = (float) (sqrt ((k ? 2.0 : 1.0) / BLOCK) * cos (G_PI * k * (n + 0.5) / BLOCK));
    for (int index = 0; index < blocks * blocks; index++) {
        float *first = canvas->grey + (gsize) BLOCK * (index / blocks * canvas->side + index % blocks);

        for (int i = 0; i < BLOCK * BLOCK; i++)
            block[i / BLOCK][i % BLOCK] = first[i / BLOCK * canvas->side + i % BLOCK];
        transform (waves, FALSE, block, half);
        transform (waves, FALSE, half, block);
        for (int y = 0; y < BLOCK; y++)
            for (int x = 0; x < BLOCK; x++)
                block[y][x] =
                    step * (float) (2 + x + y) * roundf (block[y][x] / (step * (float) (2 + x + y)));
        transform (waves, TRUE, block, half);
        transform (waves, TRUE, half, block);
        for (int i = 0; i < BLOCK * BLOCK; i++)
            first[i / BLOCK * canvas->side + i % BLOCK] = block[i / BLOCK][i % BLOCK];
    }
}

void
fib_canvas_capture (FibCanvas *canvas)
{
    GRand *random = canvas->random;
    double coarsest = canvas->specimen == FIB_SPECIMEN_RODS    ? 0.135
                      : canvas->specimen == FIB_SPECIMEN_RINGS ? 0.05
                                                               : 0.03;
    g_autofree float *light = fib_canvas_noise (canvas, canvas->fibre_px * fib_between (random, 2.5, 9));
    float gain = (float) fib_sometimes (random, 0.6, 0, 0.22),
          lift = (float) fib_sometimes (random, 0.6, -0.3, 0.3);

    /* In a tomogram a fibre is a few pixels across, so blur, fringes and noise are all coarse beside it. */
    gboolean coarse = fib_chance (random, canvas->specimen == FIB_SPECIMEN_RODS ? 0.36 : 0.04);
    double blur_px =
        canvas->fibre_px * fib_between_ratios (random, coarse ? 0.4 * coarsest : 0.009, coarsest);

    fib_blur (canvas->example->grey, MAX (0.55, blur_px));
    if (coarse)
        add_noise (canvas, fib_between (random, 0.04, 0.2), blur_px * fib_between (random, 0.6, 1.1));
    if (fib_chance (random, canvas->plain ? 0.05 : coarse ? 0.75 : 0.2))
        add_halo (canvas, coarse ? 3.5 : 2);
    for (gsize i = 0; i < canvas->count; i++)
        canvas->grey[i] = canvas->grey[i] * (1 + gain * light[i]) + lift * light[i];
    if (fib_chance (random, coarse ? 0.4 : 0.9)) {
        double grain_px = fib_sometimes (random, 0.5, 0.4, 2.2);
        add_noise (canvas, fib_between_ratios (random, 0.01, 0.2), grain_px);
    }
    if (fib_chance (random, 0.2))
        clip (canvas);
    if (fib_chance (random, 0.15))
        compress (canvas, (float) fib_between (random, 0.01, 0.06));
}
