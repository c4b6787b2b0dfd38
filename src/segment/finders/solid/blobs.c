#include "segment/finders/solid/blobs.h"

#include "ops/morphology/distance.h"
#include "ops/section/soften.h"

/* The finer of the two blurs, as a share of the radius less what the imaging has blurred already. The coarser
 * is twice as wide. */
#define BLOB_BLUR 0.42
#define IMAGING_PX 0.8
/* What fib_soften() adds to the variance of a blur; the soft grey has had one round. */
#define ROUND_VARIANCE 0.5
/* The two blurs differ by a few hundredths of a pixel's noise, and of the contrast along a smooth ridge. */
#define BLOB_RISE_NOISES 0.015
#define BLOB_RISE_CONTRAST 0.01
/* A radius of distance from the resin adds this share of the contrast. It lifts the middle of a sharp disc
 * above its rim. */
#define DISTANCE_CONTRAST 0.3

/* Sizes are judged in the fullest square of this side. */
#define PATCH_SIDE 640
#define COVER_STRIDE 8
/* Each blur of the ladder has twice the rounds of the one before. */
#define RUNGS 7
/* Discs, loose or packed, answer most to the rung with this many rounds for each squared pixel of radius. */
#define ROUNDS_PER_SQUARED_RADIUS 0.43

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
    int rounds = MAX (1, (int) lround (pow (BLOB_BLUR * (radius - IMAGING_PX), 2) / ROUND_VARIANCE));
    g_autoptr (FibImage) image = fib_distance_to_background (section->gpu, solids);
    g_autoptr (FibPlane) distances = fib_image_download (section->gpu, image);
    g_autoptr (FibPlane) fine = new_blurred (section->gpu, section->soft, rounds - 1);
    g_autoptr (FibPlane) coarse = new_blurred (section->gpu, fine, 3 * rounds);
    FibPlane *relief = fib_plane_new (FIB_PIXEL_F32, solids->width, solids->height);
    const guint16 *near = fine->pixels, *far = coarse->pixels;
    const float *inside = distances->pixels;
    float *heights = relief->pixels;
    double lift = DISTANCE_CONTRAST * section->survey->contrast;

    *needed = (FibProminence){
        BLOB_RISE_NOISES * section->survey->noise + BLOB_RISE_CONTRAST * section->survey->contrast, 0
    };
    for (gsize i = 0; i < fib_plane_count (relief); i++)
        if (inside[i] > 0)
            heights[i] = (float) (G_MAXUINT16 + 1 + near[i] - far[i] +
                                  lift * (inside[i] < radius ? inside[i] / radius : 1));
    return relief;
}

static FibRect
fullest_patch (const FibSection *section)
{
    FibRect all = fib_plane_rect (section->soft), best = all;
    int most = -1;

    for (int top = 0; top < all.height; top += PATCH_SIDE) {
        for (int left = 0; left < all.width; left += PATCH_SIDE) {
            FibRect patch = fib_rect_intersect (all, (FibRect){ left, top, PATCH_SIDE, PATCH_SIDE });
            int cover = 0;

            for (int y = top; y < top + patch.height; y += COVER_STRIDE)
                for (int x = left; x < left + patch.width; x += COVER_STRIDE)
                    cover += ((const guint16 *) fib_plane_row (section->soft, y))[x] >= section->threshold;
            best = cover > most ? patch : best;
            most = MAX (most, cover);
        }
    }
    return best;
}

/* The squared differences between each blur and the next, summed over the fibres. */
static void
climb_ladder (const FibSection *section, double answers[RUNGS])
{
    g_autoptr (FibPlane) patch = fib_plane_crop (section->soft, fullest_patch (section));
    g_autoptr (FibPlane) coarse = fib_plane_ref (patch);
    const guint16 *grey = patch->pixels;

    for (int rung = 0; rung < RUNGS; rung++) {
        g_autoptr (FibPlane) fine = coarse;
        coarse = new_blurred (section->gpu, fine, 1 << rung);

        const guint16 *near = fine->pixels, *far = coarse->pixels;
        answers[rung] = 0;
        for (gsize i = 0; i < fib_plane_count (patch); i++)
            if (grey[i] >= section->threshold)
                answers[rung] += pow (near[i] - far[i], 2);
    }
}

double
fib_blobs_radius (const FibSection *section)
{
    double answers[RUNGS];
    int peak = 0;

    climb_ladder (section, answers);
    for (int rung = 1; rung < RUNGS; rung++)
        peak = answers[rung] > answers[peak] ? rung : peak;
    if (peak == 0 || peak == RUNGS - 1)
        return 0;

    double below = answers[peak] - answers[peak - 1], above = answers[peak] - answers[peak + 1];
    return sqrt (exp2 (peak + (below - above) / (below + above) / 2) / ROUNDS_PER_SQUARED_RADIUS);
}
