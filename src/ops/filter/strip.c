#include "ops/filter/strip.h"

/* A strip spends up to six rows on getting started, so on a processor a heavy filter wants long strips. A
 * light one gains more from short strips, which stay in the cache. A graphics card wants many invocations. */
#define LONG_STRIP_ROWS 120
#define SHORT_STRIP_ROWS 16
#define STRIP_COLUMNS 8

void
fib_strip_filter_part (FibGpu *gpu, const FibImage *grey, FibStripFilter filter, FibRect part,
                       FibImage *result)
{
    g_assert (grey->kind == FIB_IMAGE_GREY);

    int rows = filter.is_heavy && fib_gpu_is_software (gpu) ? LONG_STRIP_ROWS : SHORT_STRIP_ROWS;
    int left = part.x / STRIP_COLUMNS, top = part.y / rows;

    fib_gpu_run (gpu,
                 &(FibPass){
                     .shader = filter.shader,
                     .defines = filter.defines,
                     .textures = { grey->texture, result->texture },
                     .uniforms = { FIB_INT ("size", grey->width, grey->height), FIB_INT ("strip_rows", rows),
                                   FIB_INT ("first_strip", left, top), filter.uniform },
                     .width = fib_div_up (part.x + part.width, STRIP_COLUMNS) - left,
                     .height = fib_div_up (part.y + part.height, rows) - top,
                 });
}

FibImage *
fib_strip_filter (FibGpu *gpu, const FibImage *grey, FibStripFilter filter)
{
    FibImage *result = fib_image_new (gpu, FIB_IMAGE_GREY, grey->width, grey->height);

    fib_strip_filter_part (gpu, grey, filter, (FibRect){ 0, 0, grey->width, grey->height }, result);
    return result;
}
