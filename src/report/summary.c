#include "report/summary.h"

#include "config.h"
#include "report/distribution.h"
#include "report/json.h"

#include <string.h>

static void
add_recipe (JsonBuilder *json, const FibRecipe *recipe)
{
    fib_json_begin_object (json, "recipe");
    for (FibParam param = 0; param < FIB_PARAM_COUNT; param++) {
        const FibParamInfo *info = fib_param_info (param);
        g_autofree char *text = fib_recipe_format (recipe, param);

        if (info->kind == FIB_PARAM_IS_REAL)
            fib_json_put_number (json, info->key, recipe->value[param]);
        else if (info->kind == FIB_PARAM_IS_INTEGER)
            fib_json_put_count (json, info->key, fib_recipe_int (recipe, param));
        else
            fib_json_put_text (json, info->key, text);
    }
    json_builder_end_object (json);
}

static void
add_region (JsonBuilder *json, FibRect region)
{
    fib_json_begin_object (json, "region");
    fib_json_put_count (json, "x", region.x);
    fib_json_put_count (json, "y", region.y);
    fib_json_put_count (json, "width", region.width);
    fib_json_put_count (json, "height", region.height);
    json_builder_end_object (json);
}

static void
add_images (JsonBuilder *json, FibResult *const *results, guint count, const FibRecipe *usual)
{
    fib_json_begin_array (json, "images");
    for (guint i = 0; i < count; i++) {
        const FibResult *result = results[i];
        json_builder_begin_object (json);
        fib_json_put_text (json, "name", result->image);
        fib_json_put_number (json, "pixel_size_um", result->pixel_size_um > 0 ? result->pixel_size_um : NAN);
        fib_json_put_text (json, "pixel_size_source", result->pixel_size_source);
        fib_json_put_text (json, "mask", result->mask);
        add_region (json, result->region);
        fib_json_put_text (json, "polarity", result->levels.dark_walls ? "dark" : "bright");
        fib_json_put_number (json, "threshold", result->levels.threshold);
        fib_json_put_count (json, "edits", result->edit_count);
        if (!fib_recipe_equal (&result->recipe, usual))
            add_recipe (json, &result->recipe);
        json_builder_end_object (json);
    }
    json_builder_end_array (json);
}

static void
add_counts (JsonBuilder *json, FibCounts counts)
{
    fib_json_begin_object (json, "counts");
    fib_json_put_count (json, "objects", counts.objects);
    fib_json_put_count (json, "included", counts.included);
    fib_json_put_count (json, "at_edge", counts.at_edge);
    fib_json_put_count (json, "to_review", counts.doubtful);
    fib_json_put_count (json, "excluded_by_hand", counts.excluded_by_hand);
    for (int included = 0; included <= 1; included++) {
        fib_json_begin_object (json, included ? "included_by_class" : "by_class");
        for (FibClass kind = 0; kind < FIB_CLASS_COUNT; kind++)
            fib_json_put_count (json, fib_class_key (kind),
                                included ? counts.included_by_class[kind] : counts.by_class[kind]);
        json_builder_end_object (json);
    }
    json_builder_end_object (json);
}

static void
add_interval (JsonBuilder *json, const char *key, FibEstimate estimate)
{
    fib_json_put_number (json, key, estimate.value);
    fib_json_put_number (json, "ci95_low", estimate.low);
    fib_json_put_number (json, "ci95_high", estimate.high);
}

static void
add_distribution (JsonBuilder *json, const FibDistribution *distribution, guint sample)
{
    fib_json_begin_object (json, "distribution");
    fib_json_put_number (json, "from", fib_bins_bound (&distribution->bins, 0));
    fib_json_put_number (json, "step", distribution->bins.step);
    fib_json_begin_array (json, "shares");
    for (int bin = 0; bin < distribution->bins.count; bin++)
        json_builder_add_double_value (json, fib_distribution_share (distribution, sample, bin));
    json_builder_end_array (json);
    json_builder_end_object (json);
}

/* `distributions` has one for each measure, or is NULL. */
static void
add_measures (JsonBuilder *json, const char *key, const FibReport *report, guint sample,
              const FibQuery *query, const GPtrArray *distributions)
{
    fib_json_begin_object (json, key);
    for (guint m = 0; m < fib_measure_count (); m++) {
        g_autofree char *column = fib_measure_column (fib_measure_at (m), fib_report_is_calibrated (report));
        FibSummary summary = fib_report_summarise (report, sample, fib_measure_at (m), query);

        fib_json_begin_object (json, column);
        fib_json_put_count (json, "n", summary.n);
        add_interval (json, "mean", summary.estimate);
        fib_json_put_number (json, "sd", summary.sd);
        fib_json_put_number (json, "min", summary.min);
        fib_json_put_number (json, "p5", summary.p5);
        fib_json_put_number (json, "p25", summary.p25);
        fib_json_put_number (json, "median", summary.median);
        fib_json_put_number (json, "p75", summary.p75);
        fib_json_put_number (json, "p95", summary.p95);
        fib_json_put_number (json, "max", summary.max);
        fib_json_put_number (json, "more_fibres_needed",
                             fib_estimate_more_needed (summary.estimate, report->precision));
        if (distributions && summary.n > 0)
            add_distribution (json, distributions->pdata[m], sample);
        json_builder_end_object (json);
    }
    json_builder_end_object (json);
}

static void
add_classes (JsonBuilder *json, const FibReport *report, guint sample, const FibCounts *counts)
{
    fib_json_begin_object (json, "classes");
    for (FibClass kind = 0; kind < FIB_CLASS_COUNT; kind++) {
        FibQuery query = fib_query_of_class (&report->query, kind);
        if (!counts->included_by_class[kind] && kind > FIB_CLASS_SPLIT)
            continue;
        fib_json_begin_object (json, fib_class_key (kind));
        add_interval (json, "share", fib_report_share (report, sample, kind));
        fib_json_put_count (json, "changed_by_hand", counts->changed_by_class[kind]);
        add_measures (json, "measures", report, sample, &query, NULL);
        json_builder_end_object (json);
    }
    json_builder_end_object (json);
}

static void
add_differences (JsonBuilder *json, const FibReport *report, guint sample)
{
    fib_json_begin_object (json, "difference_from_first");
    for (guint m = 0; m < fib_measure_count (); m++) {
        g_autofree char *column = fib_measure_column (fib_measure_at (m), fib_report_is_calibrated (report));
        fib_json_begin_object (json, column);
        add_interval (json, "mean", fib_report_difference (report, sample, fib_measure_at (m)));
        json_builder_end_object (json);
    }
    json_builder_end_object (json);
}

static void
add_sample (JsonBuilder *json, const FibReport *report, guint index, const FibRecipe *usual,
            const GPtrArray *distributions)
{
    const FibSampleResults *sample = &report->samples[index];
    FibCounts counts = fib_report_count (report, index);
    FibQuery query = report->query;

    json_builder_begin_object (json);
    for (FibSampleField field = 0; field < FIB_SAMPLE_FIELD_COUNT; field++)
        fib_json_put_text (json, fib_sample_field_key (field), sample->info->text[field]);
    add_images (json, (FibResult *const *) sample->results->pdata, sample->results->len, usual);
    add_counts (json, counts);
    fib_json_put_number (json, "area_fraction", counts.area_fraction);
    add_measures (json, "measures", report, index, NULL, distributions);
    fib_json_begin_object (json, "weighted");
    for (query.weighting = 0; query.weighting < FIB_WEIGHT_COUNT; query.weighting++)
        add_measures (json, fib_weighting_key (query.weighting), report, index, &query, NULL);
    json_builder_end_object (json);
    add_classes (json, report, index, &counts);
    if (index > 0)
        add_differences (json, report, index);
    json_builder_end_object (json);
}

static void
add_conditions (JsonBuilder *json, const FibReport *report)
{
    g_autoptr (GPtrArray) cautions = fib_report_cautions (report, FALSE);

    fib_json_put_text (json, "weighting", fib_weighting_key (report->query.weighting));
    fib_json_put_number (json, "precision", report->precision);
    fib_json_put_text (json, "only_class",
                       report->query.one_class ? fib_class_key (report->query.kind) : NULL);
    fib_json_begin_array (json, "filters");
    for (guint i = 0; i < report->query.filter_count; i++) {
        g_autofree char *filter =
            fib_filter_format (&report->query.filters[i], fib_report_is_calibrated (report));
        json_builder_add_string_value (json, filter);
    }
    json_builder_end_array (json);
    fib_json_begin_array (json, "cautions");
    for (guint i = 0; i < cautions->len; i++)
        json_builder_add_string_value (json, cautions->pdata[i]);
    json_builder_end_array (json);
}

GBytes *
fib_summary_json (const FibReport *report)
{
    g_autoptr (JsonBuilder) json = json_builder_new ();
    g_autoptr (GPtrArray) distributions =
        g_ptr_array_new_with_free_func ((GDestroyNotify) fib_distribution_free);
    const FibResult *first = report->samples[0].results->pdata[0];

    for (guint m = 0; m < fib_measure_count (); m++)
        g_ptr_array_add (distributions, fib_distribution_new (report, fib_measure_at (m)));
    json_builder_begin_object (json);
    fib_json_put_text (json, "version", FIB_VERSION);
    add_recipe (json, &first->recipe);
    add_conditions (json, report);
    fib_json_begin_array (json, "samples");
    for (guint i = 0; i < report->count; i++)
        add_sample (json, report, i, &first->recipe, distributions);
    json_builder_end_array (json);
    json_builder_end_object (json);

    g_autofree char *text = fib_json_finish (json, TRUE);
    char *line = g_strconcat (text, "\n", NULL);
    return g_bytes_new_take (line, strlen (line));
}
