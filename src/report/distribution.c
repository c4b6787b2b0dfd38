#include "report/distribution.h"

FibDistribution *
fib_distribution_new (const FibReport *report, const FibMeasure *measure)
{
    g_autoptr (GPtrArray) samples = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
    g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
    FibDistribution *distribution = g_new (FibDistribution, 1);

    for (guint s = 0; s < report->count; s++) {
        const GPtrArray *results = report->samples[s].results;
        GArray *seen =
            fib_observe ((FibResult *const *) results->pdata, results->len, measure, &report->query);
        for (guint i = 0; i < seen->len; i++)
            g_array_append_val (values, g_array_index (seen, FibObservation, i).value);
        g_ptr_array_add (samples, seen);
    }
    *distribution = (FibDistribution){ fib_bins_new ((double *) (void *) values->data, values->len),
                                       report->count, g_new0 (double, (gsize) report->count *FIB_MOST_BINS) };

    for (guint s = 0; s < report->count; s++) {
        const GArray *seen = samples->pdata[s];
        double total = 0;
        for (guint i = 0; i < seen->len; i++)
            total += g_array_index (seen, FibObservation, i).weight;
        for (guint i = 0; i < seen->len; i++) {
            FibObservation one = g_array_index (seen, FibObservation, i);
            distribution
                ->shares[(gsize) s * FIB_MOST_BINS + fib_bins_find (&distribution->bins, one.value)] +=
                one.weight / total;
        }
    }
    return distribution;
}

void
fib_distribution_free (FibDistribution *distribution)
{
    g_free (distribution->shares);
    g_free (distribution);
}
