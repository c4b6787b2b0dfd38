#pragma once

#include "gpu/image.h"

/* The image that `apply` is working on. It turns into whichever kind the next step needs, and remembers how
 * the shaders' 16-bit levels stand to the file's. */
typedef struct {
    FibGpu *gpu;
    /* While it is grey: level = (value - offset) * scale, and the values are of this type. */
    double offset, scale;
    FibPixelType type;

    /* private: one of the two is NULL */
    FibPlane *plane;
    FibImage *image;
} FibWorkImage;

FibWorkImage *fib_work_image_new (FibGpu *gpu, FibPlane *plane);
void fib_work_image_free (FibWorkImage *work);

/* Each converts the image if need be, and lends it until the next call. A mask becomes 0 and 255, and what is
 * not 0 becomes a mask's foreground. */
const FibImage *fib_work_image_grey (FibWorkImage *work);
const FibImage *fib_work_image_mask (FibWorkImage *work);
const FibImage *fib_work_image_grey_or_mask (FibWorkImage *work);

/* The least level that stands for `value` or more, from 0 to 65536. */
int fib_work_image_level (const FibWorkImage *work, double value);

/* Takes `image` over. If grey, it has the levels of the image that was last lent. */
void fib_work_image_replace (FibWorkImage *work, FibImage *image);

/* The image in the file's levels. */
FibPlane *fib_work_image_plane (const FibWorkImage *work);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibWorkImage, fib_work_image_free)
