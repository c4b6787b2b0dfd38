#include "ops/section/soften.h"

#include "gpu/pass.h"
#include "ops/filter/strip.h"

#define SOFTEN_ROWS 4
/* One pixel for the median and one for the blur. */
#define DESPECKLED_REACH 2

FibImage *
fib_soften (FibGpu *gpu, const FibImage *grey)
{
    FibImage *result = fib_image_new (gpu, FIB_IMAGE_GREY, grey->width, grey->height);

    fib_gpu_run (gpu, &(FibPass){
                          .shader = "section/soften.comp",
                          .textures = { grey->texture, result->texture },
                          .uniforms = { FIB_INT ("size", grey->width, grey->height) },
                          .width = grey->texture->width,
                          .height = fib_div_up (grey->height, SOFTEN_ROWS),
                      });
    return result;
}

static FibStripFilter
despeckling (int tolerance)
{
    return (FibStripFilter){ "section/despeckle.comp", NULL, FIB_FLOAT ("tolerance", (float) tolerance) };
}

FibImage *
fib_soften_despeckled (FibGpu *gpu, const FibImage *grey, int tolerance)
{
    return fib_strip_filter (gpu, grey, despeckling (tolerance));
}

void
fib_soften_despeckled_again (FibGpu *gpu, const FibImage *grey, int tolerance, FibRect changed,
                             FibImage *soft)
{
    FibRect all = { 0, 0, grey->width, grey->height };
    FibRect reached = fib_rect_intersect (fib_rect_grow (changed, DESPECKLED_REACH), all);

    if (!fib_rect_is_empty (reached))
        fib_strip_filter_part (gpu, grey, despeckling (tolerance), reached, soft);
}
