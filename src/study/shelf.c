#include "study/shelf.h"

struct FibShelf {
    GPtrArray *images;
    GPtrArray *labels; /* of the step that led to each */
    guint cursor;
};

static FibShelf *
empty_shelf (void)
{
    FibShelf *shelf = g_new0 (FibShelf, 1);

    shelf->images = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_stored_image_unref);
    shelf->labels = g_ptr_array_new ();
    return shelf;
}

/* Takes `image` over. */
static void
append (FibShelf *shelf, FibStoredImage *image, const char *label)
{
    g_ptr_array_add (shelf->images, image);
    g_ptr_array_add (shelf->labels, (gpointer) label);
}

/* Steps have the most in common with their neighbours, but `known` saves work where it has their checkpoint.
 */
static FibImageForms
nearest (FibImageForms known, FibImageForms neighbour, gboolean shares_checkpoint, gboolean shares_mask)
{
    return shares_checkpoint && shares_mask ? known : neighbour;
}

FibShelf *
fib_shelf_new (FibHistory *history, FibImageForms like)
{
    FibShelf *shelf = empty_shelf ();
    FibImageForms last = like;

    while (fib_history_undo (history))
        shelf->cursor++;
    do {
        FibDocument *document = fib_history_present (history);
        FibStoredImage *image = fib_stored_image_pack (
            document, nearest (like, last, document->checkpoint == like.document->checkpoint,
                               document->mask == like.document->mask));
        append (shelf, image, fib_history_undo_label (history));
        last = (FibImageForms){ document, image };
    } while (fib_history_redo (history));
    return shelf;
}

FibShelf *
fib_shelf_new_from_image (FibStoredImage *image)
{
    FibShelf *shelf = empty_shelf ();

    append (shelf, fib_stored_image_ref (image), NULL);
    return shelf;
}

FibShelf *
fib_shelf_copy (const FibShelf *shelf)
{
    FibShelf *copy = empty_shelf ();

    for (guint i = 0; i < shelf->images->len; i++)
        append (copy, fib_stored_image_ref (shelf->images->pdata[i]), shelf->labels->pdata[i]);
    copy->cursor = shelf->cursor;
    return copy;
}

void
fib_shelf_free (FibShelf *shelf)
{
    g_ptr_array_unref (shelf->images);
    g_ptr_array_unref (shelf->labels);
    g_free (shelf);
}

void
fib_shelf_add (FibShelf *shelf, FibStoredImage *image, const char *label)
{
    shelf->cursor++;
    g_ptr_array_set_size (shelf->images, (int) shelf->cursor);
    g_ptr_array_set_size (shelf->labels, (int) shelf->cursor);
    append (shelf, fib_stored_image_ref (image), label);
}

FibHistory *
fib_shelf_unpack (const FibShelf *shelf, FibImageForms present, GError **error)
{
    g_autoptr (FibHistory) history = NULL;
    FibImageForms last = present;

    for (guint i = 0; i < shelf->images->len; i++) {
        FibStoredImage *image = i == shelf->cursor ? present.stored : shelf->images->pdata[i];
        g_autoptr (FibDocument) document =
            i == shelf->cursor ? fib_document_ref (present.document)
                               : fib_stored_image_unpack (
                                     image,
                                     nearest (present, last, image->checkpoint == present.stored->checkpoint,
                                              image->mask == present.stored->mask),
                                     error);
        if (!document)
            return NULL;
        if (history)
            fib_history_add (history, document, shelf->labels->pdata[i]);
        else
            history = fib_history_new (document);
        last = (FibImageForms){ document, image };
    }
    fib_history_go_to (history, present.document);
    return g_steal_pointer (&history);
}
