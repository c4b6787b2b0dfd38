#pragma once

#include "gpu/buffer.h"
#include "gpu/texture.h"

/* All that OpenGL 4.3 guarantees a compute shader. */
#define FIB_PASS_BINDINGS 8
#define FIB_PASS_UNIFORMS 16

/* An int, bool or float uniform, or a vector of them. Made with the macros below. */
typedef struct {
    const char *name;
    gboolean is_float;
    int length;
    int ints[4];
    float floats[4];
} FibUniform;

/* clang-format off */
#define FIB_INT(name, ...) { name, FALSE, G_N_ELEMENTS (((int[]){ __VA_ARGS__ })), .ints = { __VA_ARGS__ } }
#define FIB_FLOAT(name, ...) \
    { name, TRUE, G_N_ELEMENTS (((float[]){ __VA_ARGS__ })), .floats = { __VA_ARGS__ } }
/* clang-format on */

typedef struct {
    const char *shader;  /* under shaders/, such as "filter/median.comp" */
    const char *defines; /* such as "SHAPE=2 DILATE=1", or NULL; each set is compiled once */

    /* By binding. Images to a compute shader, samplers to a fragment shader. */
    const FibTexture *textures[FIB_PASS_BINDINGS];
    const FibBuffer *buffers[FIB_PASS_BINDINGS];
    FibUniform uniforms[FIB_PASS_UNIFORMS];

    /* Invocations of a compute shader, of any number; see lib/pass.glsl. With a side of 0 nothing runs. */
    int width, height;

    /* What a fragment shader draws into, from (0, 0) to (width, height). */
    const FibTexture *target;
} FibPass;

/* The one way to run a shader. All that it writes is visible to whatever comes next. */
void fib_gpu_run (FibGpu *gpu, const FibPass *pass);
