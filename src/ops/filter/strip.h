#pragma once

#include "gpu/image.h"
#include "gpu/pass.h"

/* A shader that is built on lib/strip.glsl. */
typedef struct {
    const char *shader, *defines;
    FibUniform uniform; /* one of its own, if it has any */
    gboolean is_heavy;  /* its arithmetic costs more than its loads */
} FibStripFilter;

FibImage *fib_strip_filter (FibGpu *gpu, const FibImage *grey, FibStripFilter filter);

/* Writes into `result` only the strips that meet `part`, which lies within the image. */
void fib_strip_filter_part (FibGpu *gpu, const FibImage *grey, FibStripFilter filter, FibRect part,
                            FibImage *result);
