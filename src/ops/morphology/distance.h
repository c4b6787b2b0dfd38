#pragma once

#include "gpu/image.h"

/* Exact Euclidean distances between pixel centres, as float images. `objects` is a mask or a grey image of
 * classes. Background pixels get 0. The image's edge is not background, and a pixel with nothing to measure
 * to gets infinity. Each class costs a pass over its bounding box. A side of more than 32768 pixels fails the
 * context. */

/* From each object pixel to the nearest pixel that is background or of another class. */
FibImage *fib_distance_to_background (FibGpu *gpu, const FibImage *objects);

/* From each object pixel to the nearest skeleton pixel of its own class. */
FibImage *fib_distance_to_skeleton (FibGpu *gpu, const FibImage *objects, const FibImage *skeleton);
