#include "learn/augment.h"

#include "base/random.h"
#include "base/resample.h"

static FibPoint
turn (FibPoint point, double angle)
{
    return (FibPoint){ point.x * cos (angle) - point.y * sin (angle),
                       point.x * sin (angle) + point.y * cos (angle) };
}

FibWarp
fib_warp_random (FibPoint centre, double zoom, double stretch, GRand *random)
{
    double longer = sqrt (fib_between_ratios (random, 1, stretch)), side = fib_chance (random, 0.5) ? 1 : -1;
    /* Upright crops keep the picture's full sharpness and its rows, as the images that are analysed do. */
    gboolean upright = fib_chance (random, 0.25);
    double before = upright ? 0 : fib_between (random, 0, G_PI);
    double after = upright ? G_PI_2 * g_rand_int_range (random, 0, 4) : fib_between (random, 0, 2 * G_PI);
    FibPoint axes[] = { turn ((FibPoint){ side / zoom, 0 }, before),
                        turn ((FibPoint){ 0, 1 / zoom }, before) };

    for (int i = 0; i < 2; i++)
        axes[i] = turn ((FibPoint){ axes[i].x * longer, axes[i].y / longer }, after);
    return (FibWarp){ centre, axes[0], axes[1] };
}

void
fib_warp_crop (FibWarp warp, const FibPlane *picture, const guint8 *targets, int count, FibPlane *crop,
               float *crop_targets)
{
    const float *grey = picture->pixels;
    float *to = crop->pixels;
    double middle = (crop->width - 1) / 2.0;

    for (int y = 0; y < crop->height; y++) {
        for (int x = 0; x < crop->width; x++, to++, crop_targets += count) {
            FibPoint at =
                fib_point_step (fib_point_step (warp.centre, warp.across, x - middle), warp.down, y - middle);
            int left = (int) floor (at.x - 0.5), top = (int) floor (at.y - 0.5);
            float right_share = (float) (at.x - 0.5 - left), lower_share = (float) (at.y - 0.5 - top);
            float shares[4];
            gsize places[4];

            *to = 0;
            for (int k = 0; k < 4; k++) {
                places[k] = (gsize) fib_mirror (top + k / 2, picture->height) * picture->width +
                            fib_mirror (left + k % 2, picture->width);
                shares[k] = (k % 2 ? right_share : 1 - right_share) * (k / 2 ? lower_share : 1 - lower_share);
                *to += shares[k] * grey[places[k]];
                places[k] *= count;
                shares[k] /= G_MAXUINT8;
            }
            for (int c = 0; c < count; c++)
                crop_targets[c] =
                    shares[0] * (float) targets[places[0] + c] + shares[1] * (float) targets[places[1] + c] +
                    shares[2] * (float) targets[places[2] + c] + shares[3] * (float) targets[places[3] + c];
        }
    }
}

/* Each number is an end of a range that is drawn from. */
void
fib_vary_tone (FibPlane *crop, double strength, GRand *random)
{
    float curve = (float) (strength * fib_sometimes (random, 0.6, -0.3, 0.3));
    float gain = (float) pow (fib_between_ratios (random, 0.55, 1.5), strength);
    float lift = (float) (strength * fib_between (random, -0.4, 0.4));
    float noise = (float) (strength * fib_sometimes (random, 0.4, 0, 0.16));
    float tilt = (float) (strength * fib_sometimes (random, 0.4, -0.6, 0.6) / crop->width);
    float *level = crop->pixels;

    fib_blur (crop, strength * fib_sometimes (random, 0.15, 0.3, 1));
    for (int y = 0; y < crop->height; y++) {
        for (int x = 0; x < crop->width; x++, level++) {
            float near = CLAMP (*level, -1.2F, 1.2F);

            *level = gain * (*level + curve * near * near) + lift + tilt * (float) (2 * x - crop->width) / 2;
            if (noise > 0)
                *level += noise * fib_jitter (random);
        }
    }
}
