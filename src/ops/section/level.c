#include "ops/section/level.h"

#include "gpu/pass.h"

#define ROW(name, surface, j)                                                                                \
    FIB_FLOAT (name, (surface)->terms[j][0], (surface)->terms[j][1], (surface)->terms[j][2],                 \
               (surface)->terms[j][3])

FibImage *
fib_level (FibGpu *gpu, const FibImage *grey, FibRect whole, const FibSurface *floor, const FibSurface *span,
           double base)
{
    FibImage *result = fib_image_new (gpu, FIB_IMAGE_GREY, grey->width, grey->height);

    fib_gpu_run (gpu,
                 &(FibPass){
                     .shader = "section/level.comp",
                     .textures = { grey->texture, result->texture },
                     .uniforms = { FIB_INT ("whole", whole.x, whole.y, whole.width, whole.height),
                                   FIB_FLOAT ("base", base),
                                   FIB_FLOAT ("span_limits", FIB_LEAST_SPAN, 1 / FIB_LEAST_SPAN),
                                   ROW ("floor0", floor, 0), ROW ("floor1", floor, 1),
                                   ROW ("floor2", floor, 2), ROW ("floor3", floor, 3), ROW ("span0", span, 0),
                                   ROW ("span1", span, 1), ROW ("span2", span, 2), ROW ("span3", span, 3) },
                     .width = fib_div_up (grey->texture->width, 2),
                     .height = grey->height,
                 });
    return result;
}
