#pragma once

#include "ops/tree/tree.h"

/* Fails the test unless `tree` is the contour tree of `grey`, found here by flooding triangles slab by slab.
 */
void fib_oracle_assert_tree (const FibTree *tree, const FibPlane *grey, int slab_height);
