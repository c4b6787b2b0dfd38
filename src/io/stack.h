#pragma once

#include "base/plane.h"
#include "io/hyperstack.h"

/* The pages of an image file, all of one size and kind, read one at a time. They give the numbers that the
 * file stores, through no palette and never inverted. Colour, and any BMP, gives grey levels. Errors name the
 * file and the cause. */
typedef struct {
    char *name; /* the path, as valid UTF-8 */
    int width, height, pages;
    FibHyperstack axes;
    GPtrArray *warnings; /* translated sentences on what is left out */

    /* For FIB_STACK_WHOLE, the range of the file's kind of number. A plane holds the value less `least`. */
    gint64 least, most;

    /* private */
    struct FibStackFile *file;
} FibStack;

typedef enum {
    FIB_STACK_WHOLE, /* only whole numbers of up to 32 bits, kept exactly in planes of one unsigned type */
    FIB_STACK_ANY,   /* any numbers, with 0 for 0 */
} FibStackValues;

FibStack *fib_stack_open (const char *path, FibStackValues values, GError **error);
void fib_stack_free (FibStack *stack);

/* Pages count from 0. */
FibPlane *fib_stack_read (FibStack *stack, int page, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibStack, fib_stack_free)
