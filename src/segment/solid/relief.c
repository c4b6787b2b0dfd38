#include "segment/solid/relief.h"

#include "ops/morphology/distance.h"
#include "ops/section/soften.h"

/* A large fibre is a hill of distance from the resin, to which the whole contrast adds this many pixels, so
 * that a seam counts too. The grey fades out beyond its reach, where a dip is a pore. */
#define GREY_HEIGHT_PX 4
#define GREY_REACH_PX 7
/* The pixel grid and the noise ripple the ridge of an ellipse by less than this. */
#define GRID_RISE_PX 0.15
#define RISE_NOISES 2.5
#define RISE_SHARE 0.05

/* The finer of the two blurs, as a share of the radius; the coarser is twice as wide. */
#define BLOB_BLUR 0.38
/* Fewer rounds leave the rim of a sharp disc higher than its middle. */
#define LEAST_ROUNDS 3
/* What fib_soften() adds to the variance of a blur; the soft grey has had one round. */
#define ROUND_VARIANCE 0.5
/* The two blurs differ by a few hundredths of a pixel's noise, and of the contrast along a smooth ridge. */
#define BLOB_RISE_NOISES 0.03
#define BLOB_RISE_CONTRAST 0.01

FibPlane *
fib_relief_of_distance (const FibSection *section, const FibImage *solids, FibProminence *needed)
{
    g_autoptr (FibImage) image = fib_distance_to_background (section->gpu, solids);
    g_autoptr (FibPlane) distances = fib_image_download (section->gpu, image);
    FibPlane *relief = fib_plane_new (FIB_PIXEL_F32, solids->width, solids->height);
    double gain = GREY_HEIGHT_PX / section->survey->contrast;

    *needed =
        (FibProminence){ GRID_RISE_PX + RISE_NOISES * gain * FIB_SOFTENED_NOISE * section->survey->noise,
                         RISE_SHARE };
    for (int y = 0; y < relief->height; y++) {
        const float *above = fib_plane_row (distances, MAX (0, y - 1)), *here = fib_plane_row (distances, y);
        const float *below = fib_plane_row (distances, MIN (relief->height - 1, y + 1));
        const guint16 *grey = fib_plane_row (section->soft, y);
        float *heights = fib_plane_row (relief, y);

        for (int x = 0; x < relief->width; x++) {
            float around = above[x] + below[x] + here[MAX (0, x - 1)] + here[MIN (relief->width - 1, x + 1)];
            /* Without any resin the distance is infinite. */
            double distance = MIN ((2 * here[x] + around) / 6, G_MAXUINT16);
            if (here[x] > 0)
                heights[x] = (float) (distance + gain * CLAMP (2 - distance / GREY_REACH_PX, 0, 1) *
                                                     MAX (0, grey[x] - section->threshold));
        }
    }
    return relief;
}

static FibPlane *
new_blurred (FibGpu *gpu, const FibPlane *grey, int rounds)
{
    g_autoptr (FibImage) image = fib_image_upload (gpu, FIB_IMAGE_GREY, grey);

    for (int round = 0; round < rounds; round++) {
        g_autoptr (FibImage) sharper = image;
        image = fib_soften (gpu, sharper);
    }
    return fib_image_download (gpu, image);
}

FibPlane *
fib_relief_of_blobs (const FibSection *section, const FibImage *solids, double radius, FibProminence *needed)
{
    int rounds = MAX (LEAST_ROUNDS, (int) lround (pow (BLOB_BLUR * radius, 2) / ROUND_VARIANCE));
    g_autoptr (FibPlane) classes = fib_image_download (section->gpu, solids);
    g_autoptr (FibPlane) fine = new_blurred (section->gpu, section->soft, rounds - 1);
    g_autoptr (FibPlane) coarse = new_blurred (section->gpu, fine, 3 * rounds);
    FibPlane *relief = fib_plane_new (FIB_PIXEL_F32, solids->width, solids->height);
    const guint16 *inside = classes->pixels, *near = fine->pixels, *far = coarse->pixels;
    float *heights = relief->pixels;

    *needed = (FibProminence){
        BLOB_RISE_NOISES * section->survey->noise + BLOB_RISE_CONTRAST * section->survey->contrast, 0
    };
    for (gsize i = 0; i < fib_plane_count (relief); i++)
        heights[i] = inside[i] ? (float) (G_MAXUINT16 + 1 + near[i] - far[i]) : 0;
    return relief;
}
