#pragma once

#include "gpu/context.h"

/* A shader storage buffer, for counters, flags and other small things: llvmpipe reads textures several
 * times faster. Belongs to its context's thread. */
typedef struct {
    gsize size;

    /* private */
    guint name;
} FibBuffer;

/* With NULL for `bytes`, zero-filled. Never NULL: a refusal fails the context. */
FibBuffer *fib_buffer_new (FibGpu *gpu, gsize size, const void *bytes);
void fib_buffer_free (FibBuffer *buffer);

void fib_buffer_clear (FibGpu *gpu, FibBuffer *buffer);
void fib_buffer_download (FibGpu *gpu, const FibBuffer *buffer, gsize offset, gsize size, void *bytes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibBuffer, fib_buffer_free)
