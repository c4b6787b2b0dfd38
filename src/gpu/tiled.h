#pragma once

#include "base/tiling.h"
#include "gpu/image.h"

/* A grey image of any size that shaders write and read in parts. One that is written whole stays on the
 * device; else it lies in main memory. Belongs to the context's thread. */
typedef struct {
    int width, height;
    FibImage *image; /* once it is written, one of these two is NULL */
    FibPlane *plane;
} FibTiled;

FibTiled *fib_tiled_new (int width, int height);
void fib_tiled_free (FibTiled *tiled);

/* Keeps the core of an image of the padded tile. */
void fib_tiled_put (FibGpu *gpu, FibTiled *tiled, FibImage *image, FibTile tile);

/* A part on the device, and a part in main memory. Neither may be written to. */
FibImage *fib_tiled_image (FibGpu *gpu, const FibTiled *tiled, FibRect part);
FibPlane *fib_tiled_plane (FibGpu *gpu, const FibTiled *tiled, FibRect part);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibTiled, fib_tiled_free)
