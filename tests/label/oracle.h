#pragma once

#include "ops/label/labelling.h"

/* Labels by flood fill, as a U32 plane. */
FibPlane *fib_oracle_label (const FibPlane *classes, FibLabelOptions options, guint *count);

/* Fails the test unless the contours are well formed, and are together the edges of `labels`, each once. */
void fib_oracle_assert_contours (const FibLabelling *labelling, const FibPlane *labels);
