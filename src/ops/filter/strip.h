#pragma once

#include "gpu/image.h"
#include "gpu/pass.h"

/* Runs a shader that is built on lib/strip.glsl over a grey image. `uniform` is one of the shader's own, or
 * NULL. */
FibImage *fib_strip_filter (FibGpu *gpu, const FibImage *grey, const char *shader, const char *defines,
                            const FibUniform *uniform);
