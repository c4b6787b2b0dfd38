#include "ops/filter/strip.h"

/* A strip spends up to six rows on getting started. A processor wants that overhead small; a graphics card
 * wants many invocations more. */
#define SOFTWARE_STRIP_ROWS 120
#define HARDWARE_STRIP_ROWS 16

FibImage *
fib_strip_filter (FibGpu *gpu, const FibImage *grey, const char *shader, const char *defines,
                  const FibUniform *uniform)
{
    g_assert (grey->kind == FIB_IMAGE_GREY);

    FibImage *result = fib_image_new (gpu, FIB_IMAGE_GREY, grey->width, grey->height);
    int rows = fib_gpu_is_software (gpu) ? SOFTWARE_STRIP_ROWS : HARDWARE_STRIP_ROWS;

    fib_gpu_run (gpu,
                 &(FibPass){
                     .shader = shader,
                     .defines = defines,
                     .textures = { grey->texture, result->texture },
                     .uniforms = { FIB_INT ("size", grey->width, grey->height), FIB_INT ("strip_rows", rows),
                                   uniform ? *uniform : (FibUniform){ 0 } },
                     .width = grey->texture->width,
                     .height = fib_div_up (grey->height, rows),
                 });
    return result;
}
