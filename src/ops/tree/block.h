#pragma once

#include "ops/tree/tree.h"

typedef struct {
    guint32 first, count;
} FibFragmentRange;

/* The tree of one rectangle, as if it were the whole image. */
typedef struct {
    FibRect area;
    FibTreeNode *nodes;
    guint count;
    FibFragmentRange *ranges; /* each pixel's fragments, in the order of shaders/tree/mesh.glsl */
    guint32 *node_of;         /* each fragment's node */
} FibTreeBlock;

/* No two pixels of a cell are more than `steepest` slabs apart. NULL if the context fails. */
FibTreeBlock *fib_tree_block_new (FibGpu *gpu, const FibPlane *grey, FibRect area, int slab_height,
                                  int steepest);
void fib_tree_block_free (FibTreeBlock *block);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibTreeBlock, fib_tree_block_free)
