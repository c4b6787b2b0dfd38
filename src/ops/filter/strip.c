#include "ops/filter/strip.h"

/* A strip spends up to six rows on getting started, so on a processor a heavy filter wants long strips. A
 * light one gains more from short strips, which stay in the cache. A graphics card wants many invocations. */
#define LONG_STRIP_ROWS 120
#define SHORT_STRIP_ROWS 16

FibImage *
fib_strip_filter (FibGpu *gpu, const FibImage *grey, FibStripFilter filter)
{
    g_assert (grey->kind == FIB_IMAGE_GREY);

    FibImage *result = fib_image_new (gpu, FIB_IMAGE_GREY, grey->width, grey->height);
    int rows = filter.is_heavy && fib_gpu_is_software (gpu) ? LONG_STRIP_ROWS : SHORT_STRIP_ROWS;

    fib_gpu_run (gpu, &(FibPass){
                          .shader = filter.shader,
                          .defines = filter.defines,
                          .textures = { grey->texture, result->texture },
                          .uniforms = { FIB_INT ("size", grey->width, grey->height),
                                        FIB_INT ("strip_rows", rows), filter.uniform },
                          .width = grey->texture->width,
                          .height = fib_div_up (grey->height, rows),
                      });
    return result;
}
