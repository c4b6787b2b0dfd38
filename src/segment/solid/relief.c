#include "segment/solid/relief.h"

#include "ops/morphology/distance.h"
#include "ops/section/soften.h"

/* A large fibre is a hill of distance from the resin, to which the whole contrast adds this many pixels, so
 * that a seam counts too. */
#define GREY_HEIGHT_PX 4
/* The pixel grid and the noise ripple the ridge of an ellipse by less than this. */
#define GRID_RISE_PX 0.15
#define RISE_NOISES 2.5
#define RISE_SHARE 0.05

/* Below this radius the gaps between fibres blur away and leave no distances to go by. A fibre is then a blob
 * in the difference of two blurs, which are these many rounds of fib_soften(). */
#define SMALL_RADIUS_PX 5.5
#define FINE_ROUNDS 1
#define COARSE_ROUNDS 8
/* The two blurs differ by a few hundredths of a pixel's noise, and of the contrast along a smooth ridge. */
#define BLOB_RISE_NOISES 0.04
#define BLOB_RISE_CONTRAST 0.015

static FibPlane *
relief_of_distance (const FibSection *section, const FibImage *solids)
{
    g_autoptr (FibImage) image = fib_distance_to_background (section->gpu, solids);
    g_autoptr (FibPlane) distances = fib_image_download (section->gpu, image);
    FibPlane *relief = fib_plane_new (FIB_PIXEL_F32, solids->width, solids->height);
    double gain = GREY_HEIGHT_PX / section->survey->contrast;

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
                heights[x] = (float) (distance + gain * MAX (0, grey[x] - section->threshold));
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

static FibPlane *
relief_of_blobs (const FibSection *section, const FibImage *solids)
{
    g_autoptr (FibPlane) classes = fib_image_download (section->gpu, solids);
    g_autoptr (FibPlane) fine = new_blurred (section->gpu, section->soft, FINE_ROUNDS);
    g_autoptr (FibPlane) coarse = new_blurred (section->gpu, section->soft, COARSE_ROUNDS);
    FibPlane *relief = fib_plane_new (FIB_PIXEL_F32, solids->width, solids->height);
    const guint16 *inside = classes->pixels, *near = fine->pixels, *far = coarse->pixels;
    float *heights = relief->pixels;

    for (gsize i = 0; i < fib_plane_count (relief); i++)
        heights[i] = inside[i] ? (float) (G_MAXUINT16 + 1 + near[i] - far[i]) : 0;
    return relief;
}

FibPlane *
fib_relief_new (const FibSection *section, const FibImage *solids, double radius, FibProminence *needed)
{
    const FibSurvey *survey = section->survey;

    if (radius < SMALL_RADIUS_PX) {
        *needed =
            (FibProminence){ BLOB_RISE_NOISES * survey->noise + BLOB_RISE_CONTRAST * survey->contrast, 0 };
        return relief_of_blobs (section, solids);
    }

    double noise = GREY_HEIGHT_PX * FIB_SOFTENED_NOISE * survey->noise / survey->contrast;
    *needed = (FibProminence){ GRID_RISE_PX + RISE_NOISES * noise, RISE_SHARE };
    return relief_of_distance (section, solids);
}
