#pragma once

#include "model/source.h"

/* Walls as another tool or a person drew them. Immutable, and reference counted across threads. */
typedef struct {
    char *name;
    FibPlane *classes; /* U16, the size of the image; neighbours of equal value are one object */
    gboolean binary;   /* its values are 0 and 1, and either may be the walls; else 0 is the background */
} FibMask;

/* Makes a mask for `image` from a picture of two levels, or of labels on a background of 0. It is as large as
 * the image, with or without the information bar. Errors name the picture and the cause. */
FibMask *fib_mask_new (const FibSource *picture, const FibSource *image, GError **error);
FibMask *fib_mask_ref (FibMask *mask);
void fib_mask_unref (FibMask *mask);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibMask, fib_mask_unref)
