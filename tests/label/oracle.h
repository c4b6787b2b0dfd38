#pragma once

#include "ops/label/labelling.h"

/* Labels by flood fill, as a U32 plane. */
FibPlane *fib_oracle_label (const FibPlane *classes, FibLabelOptions options, guint *count);

/* The same for a volume of `depth` pages, which lie one below the other in the plane. */
FibPlane *fib_oracle_label_volume (const FibPlane *classes, int depth, FibLabelOptions options, guint *count);

/* Takes U16 classes over, and gives up to six 32-bit values that would be confused if cut to 16 bits, made
 * floats or compared as signed. */
FibPlane *fib_wide_classes (FibPlane *classes);

/* Fails the test unless the contours are well formed, and are together the edges of `labels`, each once. */
void fib_oracle_assert_contours (const FibLabelling *labelling, const FibPlane *labels);
