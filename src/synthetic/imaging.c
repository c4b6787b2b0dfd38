#include "synthetic/imaging.h"

#include "base/parallel.h"

/* Secondary electrons escape from this far behind an edge. */
#define GLOW_DEPTH_PX 2.0

/* Mottling has a fine and a coarse grain. Polished resin is smoother than a wall. */
#define FINE_GRAIN_PX 4
#define COARSE_GRAIN_PX 32
#define RESIN_TEXTURE 0.3F

/* Rows are worked on in groups of this many pixels, which the compiler turns into vector instructions. */
#define GROUP 8

typedef struct {
    const FibImaging *imaging;
    guint32 seed;
    const FibPlane *matter;
    FibPlane *depth;  /* blurred matter: 0.5 at an edge and 1 deep in a wall; NULL without glow */
    FibPlane *signal; /* 0 in resin and 1 in a wall */
    FibPlane *grey;
    FibPoint tilt; /* a unit vector towards the detector */
} Capture;

/* A hash of the place stands in for a random sequence, so that rows can be made in any order. */
static guint64
hash (guint32 seed, guint32 x, guint32 y)
{
    guint64 h =
        ((guint64) y << 32 | x) + (seed + G_GUINT64_CONSTANT (1)) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
    h = (h ^ h >> 30) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
    h = (h ^ h >> 27) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
    return h ^ h >> 31;
}

/* Nearly normal with unit variance: the sum of the four lowest bytes. */
static float
normal_of (guint64 bits)
{
    int sum = (int) ((bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255) + (bits >> 24 & 255));
    return (float) (sum - 510) / 147.8F;
}

typedef struct {
    const FibPlane *from;
    FibPlane *to;
    const float *weights;
    int radius;
} Blur;

static void
add_scaled (float *restrict sums, const float *restrict values, float weight, int count)
{
    int x = 0;
    for (; x + GROUP <= count; x += GROUP) {
        for (int i = 0; i < GROUP; i++)
            sums[x + i] += weight * values[x + i];
    }
    for (; x < count; x++)
        sums[x] += weight * values[x];
}

static void
blur_row (guint y, gpointer data)
{
    const Blur *blur = data;
    int width = blur->from->width, radius = blur->radius;
    g_autofree float *padded = g_new0 (float, width + 2 * radius);
    float *column_sums = padded + radius;

    for (int k = -radius; k <= radius; k++)
        add_scaled (column_sums, fib_plane_row (blur->from, CLAMP ((int) y + k, 0, blur->from->height - 1)),
                    blur->weights[k + radius], width);
    for (int k = 1; k <= radius; k++) {
        column_sums[-k] = column_sums[0];
        column_sums[width - 1 + k] = column_sums[width - 1];
    }
    for (int k = 0; k <= 2 * radius; k++)
        add_scaled (fib_plane_row (blur->to, (int) y), padded + k, blur->weights[k], width);
}

static FibPlane *
blurred (const FibPlane *plane, double sigma)
{
    int radius = (int) ceil (3.5 * sigma);
    g_autofree float *weights = g_new0 (float, 2 * radius + 1);
    Blur blur = { plane, fib_plane_new (FIB_PIXEL_F32, plane->width, plane->height), weights, radius };
    float sum = 0;

    for (int k = -radius; k <= radius; k++) {
        weights[k + radius] = k == 0 ? 1 : (float) exp (-k * k / (2 * sigma * sigma));
        sum += weights[k + radius];
    }
    for (int k = 0; k <= 2 * radius; k++)
        weights[k] /= sum;
    fib_parallel_for (plane->height, blur_row, &blur, NULL);
    return blur.to;
}

static float
ease (int offset, int grain)
{
    float t = (float) offset / (float) grain;
    return t * t * (3 - 2 * t);
}

/* Adds random values on a lattice of `grain` pixels, eased between its points. */
static void
add_mottling (float *row, int width, int y, int grain, guint32 seed)
{
    float down = ease (y % grain, grain), previous = 0;

    for (int cell = 0; (cell - 1) * grain < width; cell++) {
        float above = normal_of (hash (seed, cell, y / grain));
        float value = above + down * (normal_of (hash (seed, cell, y / grain + 1)) - above);
        for (int i = 0; cell > 0 && i < grain && (cell - 1) * grain + i < width; i++)
            row[(cell - 1) * grain + i] += previous + ease (i, grain) * (value - previous);
        previous = value;
    }
}

static void
emit_row (guint y, gpointer data)
{
    const Capture *capture = data;
    int width = capture->matter->width;
    const float *matter = fib_plane_row (capture->matter, (int) y);
    const float *depth = capture->depth ? fib_plane_row (capture->depth, (int) y) : matter;
    float *signal = fib_plane_row (capture->signal, (int) y);
    float texture = (float) capture->imaging->texture, glow = 2 * (float) capture->imaging->edge_glow;

    if (texture > 0) {
        add_mottling (signal, width, (int) y, FINE_GRAIN_PX, capture->seed + 1);
        add_mottling (signal, width, (int) y, COARSE_GRAIN_PX, capture->seed + 2);
    }
    for (int x = 0; x < width; x++) {
        float solid = CLAMP (matter[x], 0, 1);
        signal[x] = matter[x] + texture * signal[x] * (RESIN_TEXTURE + (1 - RESIN_TEXTURE) * solid) +
                    glow * solid * MAX (1 - depth[x], 0);
    }
}

/* The gain rises towards the detector and falls off towards the corners. */
static double
gain_at (const Capture *capture, FibPoint place)
{
    double slope = fib_point_dot (place, capture->tilt) / G_SQRT2;
    return 1 + capture->imaging->shading * (0.7 * slope + 0.3 * (1 - fib_point_dot (place, place)));
}

static void
detect_row (guint y, gpointer data)
{
    const Capture *capture = data;
    const FibImaging *imaging = capture->imaging;
    const float *signal = fib_plane_row (capture->signal, (int) y);
    int width = capture->grey->width;
    double down = (2.0 * y + 1) / capture->grey->height - 1, step = 2.0 / width;

    for (int x = 0; x < width; x++) {
        guint64 bits = hash (capture->seed, x, y);
        double value = signal[x];

        if ((double) (bits >> 33) < imaging->speckle * 0x1p31)
            value = bits >> 32 & 1 ? 1.4 : -0.3;
        /* Shot noise grows with the signal. */
        double noise = imaging->noise * (0.8 + 0.4 * value) * normal_of (bits);
        double gain = gain_at (capture, (FibPoint){ (x + 0.5) * step - 1, down });
        fib_plane_set (capture->grey, x, (int) y,
                       (imaging->background + imaging->contrast * value) * gain + noise);
    }
}

FibPlane *
fib_imaging_capture (const FibImaging *imaging, const FibPlane *matter, guint32 seed)
{
    g_assert (matter->type == FIB_PIXEL_F32);

    double bearing = (double) (hash (seed + 3, 0, 0) % 360) * G_PI / 180;
    Capture capture = {
        .imaging = imaging,
        .seed = seed,
        .matter = matter,
        .depth = imaging->edge_glow > 0 ? blurred (matter, GLOW_DEPTH_PX) : NULL,
        .tilt = { cos (bearing), sin (bearing) },
    };
    g_autoptr (FibPlane) emitted = fib_plane_new (FIB_PIXEL_F32, matter->width, matter->height);

    capture.signal = emitted;
    fib_parallel_for (matter->height, emit_row, &capture, NULL);
    g_clear_pointer (&capture.depth, fib_plane_unref);

    g_autoptr (FibPlane) scanned = blurred (emitted, imaging->blur_px);
    capture.signal = scanned;
    capture.grey = fib_plane_new (imaging->type, matter->width, matter->height);
    fib_parallel_for (matter->height, detect_row, &capture, NULL);
    return capture.grey;
}
