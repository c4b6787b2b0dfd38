#pragma once

/* A mask in main memory, packed as on the GPU. Unpacking it would cost more than all that is done with it. */

#include "gpu/image.h"

typedef struct {
    guint32 *words;
    int stride; /* in words */
} FibBits;

static inline FibBits
fib_bits_download (FibGpu *gpu, const FibImage *mask)
{
    FibRect all = fib_texture_rect (mask->texture);
    FibBits bits = { g_new (guint32, (gsize) all.width * all.height), all.width };

    fib_texture_download (gpu, mask->texture, all, bits.words);
    return bits;
}

static inline FibImage *
fib_bits_upload (FibGpu *gpu, const FibBits *bits, int width, int height)
{
    FibImage *mask = fib_image_new (gpu, FIB_IMAGE_MASK, width, height);

    fib_texture_upload (gpu, mask->texture, fib_texture_rect (mask->texture), bits->words);
    return mask;
}

static inline gboolean
fib_bits_get (const FibBits *bits, int x, int y)
{
    return (bits->words[(gsize) y * bits->stride + x / 32] >> x % 32 & 1) != 0;
}

static inline void
fib_bits_set (FibBits *bits, int x, int y)
{
    bits->words[(gsize) y * bits->stride + x / 32] |= 1U << x % 32;
}

static inline void
fib_bits_clear (FibBits *bits)
{
    g_free (bits->words);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibBits, fib_bits_clear)
