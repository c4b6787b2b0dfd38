#include "app/panel/table-order.h"

#include "app/errand.h"

#include <stdlib.h>

/* An entry with all that decides its place, so that a comparison looks at no fibre. */
typedef struct {
    double keys[FIB_MOST_SORT_KEYS];
    gboolean included;
    FibTableEntry entry;
} Keyed;

FibTableOrder *
fib_table_order_new (const GPtrArray *results, const GPtrArray *images, const FibSorting *sorting)
{
    FibTableOrder *order = g_atomic_rc_box_new (FibTableOrder);

    *order =
        (FibTableOrder){ fib_results_share (results), g_ptr_array_copy ((GPtrArray *) images, NULL, NULL),
                         *sorting, fib_results_count_objects (results) };
    return order;
}

FibTableOrder *
fib_table_order_ref (FibTableOrder *order)
{
    return g_atomic_rc_box_acquire (order);
}

static void
clear (gpointer data)
{
    FibTableOrder *order = data;

    g_ptr_array_unref (order->results);
    g_ptr_array_unref (order->images);
    g_free (order->entries);
}

void
fib_table_order_unref (FibTableOrder *order)
{
    g_atomic_rc_box_release_full (order, clear);
}

static double
key_of (const FibTableColumn *column, const FibFibre *fibre, const FibResult *result)
{
    switch (column->content) {
    case FIB_SHOWS_ID:
        return fibre->id;
    case FIB_SHOWS_MARK:
        return (double) G_MAXUINT + !fib_table_mark_icon (fibre);
    case FIB_SHOWS_CLASS:
        return fibre->kind;
    case FIB_SHOWS_MEASURE:
        return fmax (fib_measure_value (column->measure, fibre, result), -INFINITY);
    default:
        return !fibre->included ? 2 + fibre->at_edge : !fibre->doubts;
    }
}

static guint
count_names_before (const GPtrArray *results, const char *name)
{
    guint count = 0;

    for (guint i = 0; i < results->len; i++)
        count += g_utf8_collate (((const FibResult *) results->pdata[i])->image, name) < 0;
    return count;
}

/* `keyed` is in step with the result's objects. */
static void
rank_doubts (const FibResult *result, Keyed *keyed, guint key)
{
    g_autoptr (GPtrArray) doubtful = fib_result_doubtful (result);
    g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);

    for (guint i = 0; i < doubtful->len; i++)
        g_hash_table_insert (ranks, doubtful->pdata[i], GUINT_TO_POINTER (i));
    for (guint i = 0; i < result->fibres->len; i++)
        if (keyed[i].entry.fibre->doubts)
            keyed[i].keys[key] = GPOINTER_TO_UINT (g_hash_table_lookup (ranks, keyed[i].entry.fibre));
}

static void
fill_key (const FibTableOrder *order, const FibResult *result, Keyed *keyed, guint key)
{
    const FibSortKey *by = &order->sorting.keys[key];
    gboolean by_image = by->column.content == FIB_SHOWS_IMAGE;
    guint before = by_image ? count_names_before (order->results, result->image) : 0;

    for (guint i = 0; i < result->fibres->len; i++)
        keyed[i].keys[key] = by_image ? before : key_of (&by->column, keyed[i].entry.fibre, result);
    if (by->column.content == FIB_SHOWS_MARK)
        rank_doubts (result, keyed, key);
    for (guint i = 0; by->descending && i < result->fibres->len; i++)
        keyed[i].keys[key] *= -1;
}

static int
compare (const void *first, const void *second)
{
    const Keyed *a = first, *b = second;

    if (a->included != b->included)
        return b->included - a->included;
    for (int i = 0; i < FIB_MOST_SORT_KEYS; i++)
        if (a->keys[i] != b->keys[i])
            return a->keys[i] < b->keys[i] ? -1 : 1;
    return (a->entry.serial > b->entry.serial) - (a->entry.serial < b->entry.serial);
}

void
fib_table_order_sort (FibTableOrder *order)
{
    if (order->count == 0)
        return;

    g_autofree Keyed *keyed = g_new0 (Keyed, order->count);
    guint first = 0;

    for (guint image = 0; image < order->results->len; image++) {
        const FibResult *result = order->results->pdata[image];

        for (guint i = 0; i < result->fibres->len; i++) {
            const FibFibre *fibre = result->fibres->pdata[i];
            keyed[first + i].included = !!fibre->included;
            keyed[first + i].entry = (FibTableEntry){ fibre, fibre->id, image, first + i };
        }
        for (guint key = 0; key < order->sorting.count; key++)
            fill_key (order, result, keyed + first, key);
        first += result->fibres->len;
    }
    qsort (keyed, order->count, sizeof *keyed, compare);
    order->entries = g_new (FibTableEntry, order->count);
    for (guint i = 0; i < order->count; i++)
        order->entries[i] = keyed[i].entry;
}
