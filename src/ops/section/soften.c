#include "ops/section/soften.h"

#include "gpu/pass.h"
#include "ops/filter/median.h"

#define SOFTEN_ROWS 4

FibImage *
fib_despeckle (FibGpu *gpu, const FibImage *grey, int tolerance)
{
    g_autoptr (FibImage) medians = fib_median (gpu, grey, FIB_MEDIAN_CROSS);
    FibImage *result = fib_image_new (gpu, FIB_IMAGE_GREY, grey->width, grey->height);

    fib_gpu_run (gpu, &(FibPass){
                          .shader = "section/despeckle.comp",
                          .textures = { grey->texture, medians->texture, result->texture },
                          .uniforms = { FIB_INT ("tolerance", tolerance) },
                          .width = grey->texture->width,
                          .height = grey->height,
                      });
    return result;
}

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
