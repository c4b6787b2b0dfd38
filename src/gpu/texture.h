#pragma once

#include "base/geometry.h"
#include "gpu/context.h"

typedef enum {
    FIB_TEXEL_R32UI,
    FIB_TEXEL_RG32UI,
    FIB_TEXEL_RGBA32UI,
    FIB_TEXEL_RGBA16UI,
    FIB_TEXEL_RGBA32F,
    FIB_TEXEL_RGBA8,
} FibTexel;

typedef struct FibTexturePool FibTexturePool;

/* A 2D texture; sizes are in texels. Any thread may reference and release one, with or without a context. */
typedef struct {
    FibTexel texel;
    int width, height;

    /* private */
    guint name;
    FibTexturePool *pool;
    gatomicrefcount references;
} FibTexture;

/* The contents are undefined, as released textures are reused. Never NULL: a refusal fails the context. */
FibTexture *fib_texture_new (FibGpu *gpu, FibTexel texel, int width, int height);
FibTexture *fib_texture_ref (FibTexture *texture);
void fib_texture_unref (FibTexture *texture);

/* Whether the caller has the only reference, and so may write to it. */
gboolean fib_texture_is_unshared (FibTexture *texture);

/* Fails the context unless the texture is its own or that of a context that it shares with. */
void fib_texture_check_shared (FibGpu *gpu, const FibTexture *texture);

gsize fib_texel_size (FibTexel texel);

static inline FibRect
fib_texture_rect (const FibTexture *texture)
{
    return (FibRect){ 0, 0, texture->width, texture->height };
}

/* `data` holds the rows of `area` with no padding. */
void fib_texture_upload (FibGpu *gpu, FibTexture *texture, FibRect area, const void *data);
void fib_texture_download (FibGpu *gpu, const FibTexture *texture, FibRect area, void *data);

/* Between textures of the same kind of texel. */
void fib_texture_copy (FibGpu *gpu, const FibTexture *from, FibRect area, FibTexture *to, int x, int y);

/* Sets every bit to zero. */
void fib_texture_clear (FibGpu *gpu, FibTexture *texture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibTexture, fib_texture_unref)
