#include "ops/morphology/morphology.h"

#include "ops/filter/strip.h"

#include <string.h>

#define PATTERN_CELLS 9
/* A strip loads two rows more than it writes. */
#define STRIP_ROWS 16

typedef FibImage *(*Operation) (FibGpu *gpu, const FibImage *image);

static FibImage *
match (FibGpu *gpu, const FibImage *mask, const char *pattern, gboolean invert)
{
    g_assert (mask->kind == FIB_IMAGE_MASK);
    g_assert (strlen (pattern) == PATTERN_CELLS && strspn (pattern, "01.") == PATTERN_CELLS);

    FibImage *result = fib_image_new (gpu, FIB_IMAGE_MASK, mask->width, mask->height);
    int hits = 0, misses = 0;

    for (int cell = 0; cell < PATTERN_CELLS; cell++) {
        hits |= (pattern[cell] == '1') << cell;
        misses |= (pattern[cell] == '0') << cell;
    }
    fib_gpu_run (gpu, &(FibPass){
                          .shader = "morphology/hit-or-miss.comp",
                          .textures = { mask->texture, result->texture },
                          .uniforms = { FIB_INT ("size", mask->width, mask->height),
                                        FIB_INT ("strip_rows", STRIP_ROWS), FIB_INT ("hits", hits),
                                        FIB_INT ("misses", misses), FIB_INT ("invert", invert) },
                          .width = mask->texture->width,
                          .height = fib_div_up (mask->height, STRIP_ROWS),
                      });
    return result;
}

FibImage *
fib_hit_or_miss (FibGpu *gpu, const FibImage *mask, const char *pattern)
{
    return match (gpu, mask, pattern, FALSE);
}

FibImage *
fib_erode (FibGpu *gpu, const FibImage *image)
{
    if (image->kind == FIB_IMAGE_MASK)
        return match (gpu, image, "111111111", FALSE);
    return fib_strip_filter (gpu, image, (FibStripFilter){ "morphology/extreme.comp", "DILATE=0" });
}

FibImage *
fib_dilate (FibGpu *gpu, const FibImage *image)
{
    if (image->kind == FIB_IMAGE_MASK)
        return match (gpu, image, "000000000", TRUE);
    return fib_strip_filter (gpu, image, (FibStripFilter){ "morphology/extreme.comp", "DILATE=1" });
}

/* A 3x3 square applied `radius` times is the larger square. */
static FibImage *
there_and_back (FibGpu *gpu, const FibImage *image, int radius, Operation there, Operation back)
{
    g_assert (radius >= 1);

    FibImage *result = there (gpu, image);
    for (int step = 1; step < 2 * radius; step++) {
        g_autoptr (FibImage) before = result;
        result = (step < radius ? there : back) (gpu, before);
    }
    return result;
}

FibImage *
fib_open (FibGpu *gpu, const FibImage *image, int radius)
{
    return there_and_back (gpu, image, radius, fib_erode, fib_dilate);
}

FibImage *
fib_close (FibGpu *gpu, const FibImage *image, int radius)
{
    return there_and_back (gpu, image, radius, fib_dilate, fib_erode);
}
