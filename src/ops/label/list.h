#pragma once

#include "gpu/texture.h"

/* A list is a texture with an item to a texel, row after row; shaders/label/list.glsl addresses it. Storage
 * buffers would be too small for the longest lists, and llvmpipe reads them more slowly. */

/* The contents are undefined. More than 2^28 items fail the context with FIB_ERROR_LIMIT. */
FibTexture *fib_list_new (FibGpu *gpu, FibTexel texel, gsize count);
FibTexture *fib_list_new_zeros (FibGpu *gpu, FibTexel texel, gsize count);
FibTexture *fib_list_upload (FibGpu *gpu, FibTexel texel, gsize count, const void *items);

/* The first `count` items, to be freed. NULL if there are none or the context has failed. */
void *fib_list_download (FibGpu *gpu, const FibTexture *list, gsize count);

/* The prefix sums of an r32ui list: an rg32ui list of (the sum before the item, the item). */
FibTexture *fib_list_sum (FibGpu *gpu, const FibTexture *counts, int count, int *total);

/* Some of a list's items, numbered in their order. */
typedef struct {
    int count;
    FibTexture *ranks;   /* rg32ui; for 32 items, (members before them, a bit for each) */
    FibTexture *members; /* r32ui; the items' indices */
} FibSubset;

/* Zeroed bits for `items` items, for a shader to set. */
FibTexture *fib_subset_bits_new (FibGpu *gpu, int items);
FibSubset fib_subset_from_bits (FibGpu *gpu, const FibTexture *bits, int items);
void fib_subset_clear (FibSubset *subset);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibSubset, fib_subset_clear)
