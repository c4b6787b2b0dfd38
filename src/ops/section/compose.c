#include "ops/section/compose.h"

#include "gpu/pass.h"

FibTexture *
fib_compose (FibGpu *gpu, const FibChannels *channels)
{
    const FibImage *filtered = channels->filtered;
    FibTexture *result = fib_texture_new (gpu, FIB_TEXEL_RGBA16UI, filtered->width, filtered->height);

    fib_gpu_run (gpu, &(FibPass){
                          .shader = "section/compose.comp",
                          .textures = { filtered->texture, channels->classes->texture,
                                        channels->skeleton->texture, channels->distances->texture, result },
                          .uniforms = { FIB_INT ("invert", channels->invert),
                                        FIB_INT ("distance_steps", channels->distance_steps) },
                          .width = filtered->texture->width,
                          .height = filtered->height,
                      });
    return result;
}
