#pragma once

#include "base/plane.h"
#include "gpu/texture.h"

/* How pixels are packed into the texels of a row, leftmost pixel in the lowest bits. Loads and invocations
 * are what shaders pay for, so a texel holds as many pixels as it can. */
typedef enum {
    FIB_IMAGE_MASK,   /* 1 bit, 32 to an r32ui texel; bits beyond the width are 0 */
    FIB_IMAGE_GREY,   /* 16 bits, 8 to an rgba32ui texel; also for classes, where 0 is background */
    FIB_IMAGE_LABELS, /* 32 bits, 4 to an rgba32ui texel */
    FIB_IMAGE_FLOAT,  /* 32 bits, 4 to an rgba32f texel */
} FibImageKind;

/* One channel of pixels on the GPU. Except in a mask, what lies beyond the width in a row's last texel is
 * undefined. Operations return a new image and leave their inputs alone. Reference counted across threads. */
typedef struct {
    FibImageKind kind;
    int width, height; /* in pixels */
    FibTexture *texture;
} FibImage;

/* The contents are undefined. */
FibImage *fib_image_new (FibGpu *gpu, FibImageKind kind, int width, int height);
FibImage *fib_image_ref (FibImage *image);
void fib_image_unref (FibImage *image);

/* A mask from any plane (set where not 0), grey from U8 or U16 with the values unchanged, labels from U32,
 * floats from F32. */
FibImage *fib_image_upload (FibGpu *gpu, FibImageKind kind, const FibPlane *plane);
FibImage *fib_image_upload_part (FibGpu *gpu, FibImageKind kind, const FibPlane *plane, FibRect part);

/* A mask as U8 with 0 and 255, grey as U16, labels as U32, floats as F32. */
FibPlane *fib_image_download (FibGpu *gpu, const FibImage *image);
FibPlane *fib_image_download_part (FibGpu *gpu, const FibImage *image, FibRect part);

/* The same, to a place in a plane of that type, where it fits. */
void fib_image_download_into (FibGpu *gpu, const FibImage *image, FibRect part, FibPlane *plane, int x,
                              int y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibImage, fib_image_unref)
