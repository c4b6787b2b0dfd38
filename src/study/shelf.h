#pragma once

#include "io/project/stored-image.h"
#include "model/history.h"

/* The undo history of an image that is not in use, with its pixels packed away. For one thread at a time. */
typedef struct FibShelf FibShelf;

/* Nobody else may use the history meanwhile. `like` is some state of the same image. */
FibShelf *fib_shelf_new (FibHistory *history, FibImageForms like);
FibShelf *fib_shelf_new_from_image (FibStoredImage *image);
FibShelf *fib_shelf_copy (const FibShelf *shelf);
void fib_shelf_free (FibShelf *shelf);

/* As fib_history_add(). */
void fib_shelf_add (FibShelf *shelf, FibStoredImage *image, const char *label);

/* `present` has both forms, and stands in for the state at the cursor: it may have gained a checkpoint. */
FibHistory *fib_shelf_unpack (const FibShelf *shelf, FibImageForms present, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibShelf, fib_shelf_free)
