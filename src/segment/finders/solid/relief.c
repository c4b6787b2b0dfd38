#include "segment/finders/solid/relief.h"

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
