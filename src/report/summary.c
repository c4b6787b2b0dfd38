#include "report/summary.h"

#include "config.h"
#include "report/statistics.h"

#include <json-glib/json-glib.h>
#include <string.h>

static void
add_text (JsonBuilder *json, const char *key, const char *text)
{
    json_builder_set_member_name (json, key);
    if (text)
        json_builder_add_string_value (json, text);
    else
        json_builder_add_null_value (json);
}

static void
add_count (JsonBuilder *json, const char *key, gint64 count)
{
    json_builder_add_int_value (json_builder_set_member_name (json, key), count);
}

/* JSON has no NAN. */
static void
add_number (JsonBuilder *json, const char *key, double value)
{
    json_builder_set_member_name (json, key);
    if (isfinite (value))
        json_builder_add_double_value (json, value);
    else
        json_builder_add_null_value (json);
}

static void
begin_object (JsonBuilder *json, const char *key)
{
    json_builder_begin_object (json_builder_set_member_name (json, key));
}

static void
add_recipe (JsonBuilder *json, const FibRecipe *recipe)
{
    begin_object (json, "recipe");
    for (FibParam param = 0; param < FIB_PARAM_COUNT; param++) {
        const FibParamInfo *info = fib_param_info (param);
        g_autofree char *text = fib_recipe_format (recipe, param);

        if (info->kind == FIB_PARAM_IS_REAL)
            add_number (json, info->key, recipe->value[param]);
        else if (info->kind == FIB_PARAM_IS_INTEGER)
            add_count (json, info->key, fib_recipe_int (recipe, param));
        else
            add_text (json, info->key, text);
    }
    json_builder_end_object (json);
}

static void
add_region (JsonBuilder *json, FibRect region)
{
    begin_object (json, "region");
    add_count (json, "x", region.x);
    add_count (json, "y", region.y);
    add_count (json, "width", region.width);
    add_count (json, "height", region.height);
    json_builder_end_object (json);
}

static void
add_images (JsonBuilder *json, FibResult *const *results, guint count, const FibRecipe *usual)
{
    json_builder_begin_array (json_builder_set_member_name (json, "images"));
    for (guint i = 0; i < count; i++) {
        const FibResult *result = results[i];
        json_builder_begin_object (json);
        add_text (json, "name", result->image);
        add_number (json, "pixel_size_um", result->pixel_size_um > 0 ? result->pixel_size_um : NAN);
        add_text (json, "pixel_size_source", result->pixel_size_source);
        add_text (json, "mask", result->mask);
        add_region (json, result->region);
        add_text (json, "polarity", result->levels.dark_walls ? "dark" : "bright");
        add_number (json, "threshold", result->levels.threshold);
        add_count (json, "edits", result->edit_count);
        if (!fib_recipe_equal (&result->recipe, usual))
            add_recipe (json, &result->recipe);
        json_builder_end_object (json);
    }
    json_builder_end_array (json);
}

static void
add_counts (JsonBuilder *json, FibCounts counts)
{
    begin_object (json, "counts");
    add_count (json, "objects", counts.objects);
    add_count (json, "included", counts.included);
    add_count (json, "at_edge", counts.at_edge);
    add_count (json, "to_review", counts.doubtful);
    for (int included = 0; included <= 1; included++) {
        begin_object (json, included ? "included_by_class" : "by_class");
        for (FibClass kind = 0; kind < FIB_CLASS_COUNT; kind++)
            add_count (json, fib_class_key (kind),
                       included ? counts.included_by_class[kind] : counts.by_class[kind]);
        json_builder_end_object (json);
    }
    json_builder_end_object (json);
}

static void
add_measures (JsonBuilder *json, FibResult *const *results, guint count)
{
    begin_object (json, "measures");
    for (guint m = 0; m < fib_measure_count (); m++) {
        g_autofree char *column = fib_measure_column (fib_measure_at (m), results[0]->pixel_size_um > 0);
        FibSummary summary = fib_summarise (results, count, fib_measure_at (m), NULL);

        begin_object (json, column);
        add_count (json, "n", summary.n);
        add_number (json, "mean", summary.mean);
        add_number (json, "sd", summary.sd);
        add_number (json, "median", summary.median);
        add_number (json, "min", summary.min);
        add_number (json, "max", summary.max);
        json_builder_end_object (json);
    }
    json_builder_end_object (json);
}

static void
add_sample (JsonBuilder *json, const FibSampleResults *sample, const FibRecipe *usual)
{
    FibResult *const *results = (FibResult *const *) sample->results->pdata;
    guint count = sample->results->len;
    FibCounts counts = fib_count_objects (results, count);

    json_builder_begin_object (json);
    for (FibSampleField field = 0; field < FIB_SAMPLE_FIELD_COUNT; field++)
        add_text (json, fib_sample_field_key (field), sample->info->text[field]);
    add_images (json, results, count, usual);
    add_counts (json, counts);
    add_number (json, "area_fraction", counts.area_fraction);
    add_measures (json, results, count);
    json_builder_end_object (json);
}

GBytes *
fib_summary_json (const FibSampleResults *samples, guint count)
{
    g_autoptr (JsonBuilder) json = json_builder_new ();
    const FibResult *first = samples[0].results->pdata[0];

    json_builder_begin_object (json);
    add_text (json, "version", FIB_VERSION);
    add_recipe (json, &first->recipe);
    json_builder_begin_array (json_builder_set_member_name (json, "samples"));
    for (guint i = 0; i < count; i++)
        add_sample (json, &samples[i], &first->recipe);
    json_builder_end_array (json);
    json_builder_end_object (json);

    g_autoptr (JsonNode) root = json_builder_get_root (json);
    g_autofree char *text = json_to_string (root, TRUE);
    char *line = g_strconcat (text, "\n", NULL);
    return g_bytes_new_take (line, strlen (line));
}
