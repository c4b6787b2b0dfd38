#include "model/result.h"

#include <stdlib.h>

FibResult *
fib_result_new (const FibDocument *document)
{
    FibResult *result = g_atomic_rc_box_new0 (FibResult);
    result->image = g_strdup (document->source->name);
    result->pixel_size_um = document->pixel_size_um;
    result->pixel_size_source = g_strdup (fib_document_describe_scale (document, FALSE));
    result->mask = document->mask ? g_strdup (document->mask->name) : NULL;
    result->region = document->region;
    result->recipe = document->recipe;
    result->fibres = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_fibre_unref);
    result->ignored = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_path_free);
    result->edit_count = document->edits ? document->edits->number : 0;
    return result;
}

FibResult *
fib_result_ref (FibResult *result)
{
    return g_atomic_rc_box_acquire (result);
}

static void
clear (gpointer data)
{
    FibResult *result = data;
    g_free (result->image);
    g_free (result->pixel_size_source);
    g_free (result->mask);
    g_ptr_array_unref (result->fibres);
    g_ptr_array_unref (result->ignored);
}

void
fib_result_unref (FibResult *result)
{
    g_atomic_rc_box_release_full (result, clear);
}

static int
compare_id (const void *key, const void *element)
{
    guint wanted = *(const guint *) key, id = (*(FibFibre *const *) element)->id;
    return (wanted > id) - (wanted < id);
}

FibFibre *
fib_result_find (const FibResult *result, guint id)
{
    if (result->fibres->len == 0)
        return NULL;
    FibFibre **found =
        bsearch (&id, result->fibres->pdata, result->fibres->len, sizeof (gpointer), compare_id);
    return found ? *found : NULL;
}

FibFibre *
fib_result_find_at (const FibResult *result, FibPoint point)
{
    FibFibre *innermost = NULL;

    for (guint i = 0; i < result->fibres->len; i++) {
        FibFibre *fibre = result->fibres->pdata[i];
        if (fib_rect_contains (fib_rect_grow (fibre->box, 1), (int) point.x, (int) point.y) &&
            fib_path_contains (fibre->outline, point) &&
            (!innermost || fibre->box.width < innermost->box.width))
            innermost = fibre;
    }
    return innermost;
}

static int
worst_first (gconstpointer first, gconstpointer second)
{
    const FibFibre *a = *(FibFibre *const *) first, *b = *(FibFibre *const *) second;
    int graver = g_bit_nth_lsf (a->doubts, -1) - g_bit_nth_lsf (b->doubts, -1);

    if (a->at_edge != b->at_edge)
        return a->at_edge - b->at_edge;
    if (graver || a->included != b->included)
        return graver ? graver : b->included - a->included;
    return (a->shape.wall_area < b->shape.wall_area) - (a->shape.wall_area > b->shape.wall_area);
}

GPtrArray *
fib_result_doubtful (const FibResult *result)
{
    GPtrArray *doubtful = g_ptr_array_new ();

    for (guint i = 0; i < result->fibres->len; i++)
        if (((const FibFibre *) result->fibres->pdata[i])->doubts)
            g_ptr_array_add (doubtful, result->fibres->pdata[i]);
    g_ptr_array_sort (doubtful, worst_first);
    return doubtful;
}

FibResult *
fib_result_without_outlines (const FibResult *result)
{
    FibResult *twin = g_atomic_rc_box_new (FibResult);

    *twin = *result;
    twin->image = g_strdup (result->image);
    twin->pixel_size_source = g_strdup (result->pixel_size_source);
    twin->mask = g_strdup (result->mask);
    twin->ignored = fib_paths_copy (result->ignored);
    twin->fibres = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_fibre_unref);
    for (guint i = 0; i < result->fibres->len; i++) {
        FibFibre *fibre = fib_fibre_new ();
        *fibre = *(const FibFibre *) result->fibres->pdata[i];
        fibre->outline = fibre->lumen = NULL;
        fibre->profile = (FibProfile){ 0 };
        fibre->marks.note = g_strdup (fibre->marks.note);
        g_ptr_array_add (twin->fibres, fibre);
    }
    return twin;
}
