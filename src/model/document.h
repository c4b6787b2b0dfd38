#pragma once

#include "model/recipe.h"
#include "model/source.h"

/* The pixel sizes that make sense: from a picometre to ten millimetres. */
#define FIB_LEAST_PIXEL_SIZE_UM 1e-6
#define FIB_MOST_PIXEL_SIZE_UM 1e4

/* One image and all that decides its result. Immutable: a change makes a new document that shares the
 * rest. Reference counted across threads. */
typedef struct {
    FibSource *source;
    double pixel_size_um; /* 0 when uncalibrated */
    FibRect region;       /* what is analysed; within the image, and not empty */
    FibRecipe recipe;
} FibDocument;

/* With the source's own pixel size. */
FibDocument *fib_document_new (FibSource *source, const FibRecipe *recipe);
FibDocument *fib_document_ref (FibDocument *document);
void fib_document_unref (FibDocument *document);

FibDocument *fib_document_with_recipe (const FibDocument *document, const FibRecipe *recipe);
FibDocument *fib_document_with_pixel_size (const FibDocument *document, double pixel_size_um);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibDocument, fib_document_unref)
