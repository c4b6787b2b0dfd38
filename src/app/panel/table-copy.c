#include "app/panel/table-copy.h"

#include "report/csv.h"

typedef struct {
    FibTableOrder *order;
    GtkBitset *positions;
    FibSampleInfo sample;
    char *text;
} Copying;

static void
write_text (gpointer job)
{
    Copying *copying = job;
    FibSampleResults shown = { &copying->sample, copying->order->results };
    g_autoptr (GHashTable) fibres = g_hash_table_new (NULL, NULL);

    for (guint i = 0; i < copying->order->count; i++)
        if (gtk_bitset_contains (copying->positions, i))
            g_hash_table_add (fibres, (gpointer) copying->order->entries[i].fibre);
    copying->text = fib_csv_for_clipboard (&(FibReport){ &shown, 1 }, fibres);
}

static void
drop (gpointer job)
{
    Copying *copying = job;

    fib_table_order_unref (copying->order);
    gtk_bitset_unref (copying->positions);
    fib_sample_info_clear (&copying->sample);
    g_free (copying->text);
    g_free (copying);
}

static void
on_written (gpointer widget, gpointer job)
{
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), ((const Copying *) job)->text);
    drop (job);
}

FibErrand *
fib_table_copier_new (GtkWidget *widget)
{
    static const FibErrandKind kind = { write_text, on_written, drop };
    return fib_errand_new (&kind, widget);
}

void
fib_table_copy (FibErrand *copier, FibTableOrder *order, const GtkBitset *positions,
                const FibSampleInfo *sample)
{
    Copying copying = { fib_table_order_ref (order), gtk_bitset_copy (positions),
                        fib_sample_info_copy (sample) };
    fib_errand_run (copier, g_memdup2 (&copying, sizeof copying), FIB_ERRAND_LONG);
}
