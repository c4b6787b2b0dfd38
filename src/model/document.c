#include "model/document.h"

static FibDocument *
copy (const FibDocument *document)
{
    FibDocument *twin = g_atomic_rc_box_new (FibDocument);
    *twin = *document;
    fib_source_ref (twin->source);
    return twin;
}

FibDocument *
fib_document_new (FibSource *source, const FibRecipe *recipe)
{
    return copy (&(FibDocument){
        .source = source,
        .pixel_size_um = source->pixel_size_um,
        .region = fib_plane_rect (source->grey),
        .recipe = *recipe,
    });
}

FibDocument *
fib_document_ref (FibDocument *document)
{
    return g_atomic_rc_box_acquire (document);
}

static void
clear (gpointer data)
{
    fib_source_unref (((FibDocument *) data)->source);
}

void
fib_document_unref (FibDocument *document)
{
    g_atomic_rc_box_release_full (document, clear);
}

FibDocument *
fib_document_with_recipe (const FibDocument *document, const FibRecipe *recipe)
{
    FibDocument *changed = copy (document);
    changed->recipe = *recipe;
    return changed;
}

FibDocument *
fib_document_with_pixel_size (const FibDocument *document, double pixel_size_um)
{
    FibDocument *changed = copy (document);
    changed->pixel_size_um = pixel_size_um;
    return changed;
}
