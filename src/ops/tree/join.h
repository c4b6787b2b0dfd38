#pragma once

#include "ops/tree/block.h"

/* Gathers the blocks of an image, which share their outermost rows and columns, into one tree. */
typedef struct FibTreeJoin FibTreeJoin;

FibTreeJoin *fib_tree_join_new (int width, int height);
void fib_tree_join_free (FibTreeJoin *join);

/* Blocks come in raster order; `column` counts those to the left. */
void fib_tree_join_add (FibTreeJoin *join, const FibTreeBlock *block, guint column);

/* Only fib_tree_join_free() may follow. NULL if the context fails. */
FibTree *fib_tree_join_finish (FibTreeJoin *join, FibGpu *gpu);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibTreeJoin, fib_tree_join_free)
