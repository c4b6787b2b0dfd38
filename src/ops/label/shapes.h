#pragma once

#include "ops/label/labelling.h"
#include "ops/label/list.h"

/* The shapes of `count` regions, from the linked runs, the splitters and the runs' labels of contours.c. To
 * be freed; NULL if there are no regions or the context has failed. */
FibRegionShape *fib_shapes_measure (FibGpu *gpu, const FibTexture *links, const FibSubset *splitters,
                                    const FibTexture *run_labels, int count);
