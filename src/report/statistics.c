#include "report/statistics.h"

#include "base/sample.h"

FibSummary
fib_summarise (FibResult *const *results, guint count, const FibMeasure *measure)
{
    g_autoptr (GArray) pooled = g_array_new (FALSE, FALSE, sizeof (double));

    for (guint r = 0; r < count; r++) {
        for (guint i = 0; i < results[r]->fibres->len; i++) {
            const FibFibre *fibre = results[r]->fibres->pdata[i];
            double value = fibre->included ? fib_measure_value (measure, fibre, results[r]) : NAN;
            if (!isnan (value))
                g_array_append_val (pooled, value);
        }
    }

    double *values = (double *) (void *) pooled->data;
    FibSummary summary = { .n = pooled->len };
    summary.mean = fib_mean (values, pooled->len);
    summary.sd = fib_standard_deviation (values, pooled->len);
    summary.median = fib_quantile (values, pooled->len, 0.5);
    summary.min = fib_quantile (values, pooled->len, 0);
    summary.max = fib_quantile (values, pooled->len, 1);
    return summary;
}

FibCounts
fib_count_objects (FibResult *const *results, guint count)
{
    FibCounts counts = { 0 };
    double walls = 0, regions = 0;

    for (guint r = 0; r < count; r++) {
        double pixel = results[r]->pixel_size_um > 0 ? pow (results[r]->pixel_size_um, 2) : 1;
        regions += pixel * results[r]->region.width * results[r]->region.height;
        for (guint i = 0; i < results[r]->fibres->len; i++) {
            const FibFibre *fibre = results[r]->fibres->pdata[i];
            if (fib_class_is_fibre (fibre->kind) || fibre->kind == FIB_CLASS_SHIVE)
                walls += pixel * fibre->shape.wall_area;
            counts.objects++;
            counts.included += !!fibre->included;
            counts.at_edge += !!fibre->at_edge;
            counts.doubtful += fibre->doubts != 0;
            counts.by_class[fibre->kind]++;
            counts.included_by_class[fibre->kind] += !!fibre->included;
        }
    }
    counts.area_fraction = walls / regions;
    return counts;
}
