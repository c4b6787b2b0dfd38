#include "support/score.h"

#include "base/sample.h"
#include "measure/measures.h"

/* A fibre this near the edge, on either side of it, may be counted or not. */
#define EDGE_PX 3

static const struct {
    const char *id;
    gsize truth;
} scored_measures[FIB_SCORED_COUNT] = {
    { "wall_thickness_mean", offsetof (FibSyntheticObject, thickness_mean) },
    { "wall_thickness_sd", offsetof (FibSyntheticObject, thickness_sd) },
    { "wall_area", offsetof (FibSyntheticObject, wall_area) },
    { "lumen_area", offsetof (FibSyntheticObject, lumen_area) },
    { "outer_perimeter", offsetof (FibSyntheticObject, outer_perimeter) },
    { "lumen_perimeter", offsetof (FibSyntheticObject, lumen_perimeter) },
};

FibResult *
fib_test_analyse (FibEngine *engine, FibSource *source, const FibRecipe *recipe)
{
    FibRecipe usual = fib_recipe_default ();
    g_autoptr (GError) error = NULL;
    g_autoptr (FibDocument) calibrated = fib_document_new (source, recipe ? recipe : &usual);
    g_autoptr (FibDocument) document = fib_document_with_pixel_size (calibrated, 0);
    FibResult *result = fib_engine_evaluate (engine, document, NULL, &error);

    g_assert_no_error (error);
    return result;
}

double
fib_test_measure (const FibResult *result, const FibFibre *fibre, const char *id)
{
    return fib_measure_value (fib_measure_find (id), fibre, result);
}

static double
error_of (const FibResult *result, const FibFibre *fibre, const FibSyntheticObject *truth, FibScored scored)
{
    return fib_test_measure (result, fibre, scored_measures[scored].id) /
               G_STRUCT_MEMBER (double, truth, scored_measures[scored].truth) -
           1;
}

static void
add_fibre (FibScore *score, const FibResult *result, const FibFibre *fibre, const FibSyntheticObject *truth)
{
    gboolean found = fibre && fibre->included && fibre->kind == truth->kind &&
                     fabs (error_of (result, fibre, truth, FIB_SCORED_WALL_AREA)) <= 0.1;
    gboolean right = found && fabs (error_of (result, fibre, truth, FIB_SCORED_THICKNESS)) <=
                                  MAX (0.05, 0.4 / truth->thickness_mean);

    score->fibres++;
    score->right += right;
    score->silent += !right && !(fibre && fibre->doubts);
    if (!right)
        g_debug ("The %s fibre at (%.0f, %.0f) is wrong: %s, thickness %.2f for %.2f, area %.0f for %.0f",
                 fib_class_key (truth->kind), truth->wall_point.x, truth->wall_point.y,
                 fibre ? fib_class_key (fibre->kind) : "missed",
                 fibre ? fib_test_measure (result, fibre, "wall_thickness_mean") : 0, truth->thickness_mean,
                 fibre ? fibre->shape.wall_area : 0, truth->wall_area);
    for (FibScored scored = 0; found && fibre->kind == FIB_CLASS_INTACT && scored < FIB_SCORED_COUNT;
         scored++)
        g_array_append_vals (score->errors[scored], &(double){ error_of (result, fibre, truth, scored) }, 1);
}

void
fib_score_add (FibScore *score, const FibSynthetic *section, const FibResult *result)
{
    g_autoptr (GHashTable) explained = g_hash_table_new (NULL, NULL);

    for (FibScored scored = 0; scored < FIB_SCORED_COUNT; scored++)
        if (!score->errors[scored])
            score->errors[scored] = g_array_new (FALSE, FALSE, sizeof (double));

    for (guint i = 0; i < section->objects->len; i++) {
        const FibSyntheticObject *truth = section->objects->pdata[i];
        if (!fib_class_is_fibre (truth->kind) || truth->edge_distance < -EDGE_PX)
            continue;

        FibFibre *fibre = fib_result_find_at (result, truth->wall_point);
        g_hash_table_add (explained, fibre);
        if (truth->edge_distance >= EDGE_PX)
            add_fibre (score, result, fibre, truth);
    }
    for (guint i = 0; i < result->fibres->len; i++) {
        const FibFibre *fibre = result->fibres->pdata[i];
        score->marked += fibre->doubts != 0;
        if (fibre->included && !fibre->doubts && !g_hash_table_contains (explained, fibre)) {
            score->silent++;
            g_debug ("The %s fibre at (%.0f, %.0f), of area %.0f, is invented", fib_class_key (fibre->kind),
                     fibre->anchor.x, fibre->anchor.y, fibre->shape.wall_area);
        }
    }
}

void
fib_score_clear (FibScore *score)
{
    for (FibScored scored = 0; scored < FIB_SCORED_COUNT; scored++)
        g_clear_pointer (&score->errors[scored], g_array_unref);
}

const char *
fib_scored_id (FibScored scored)
{
    return scored_measures[scored].id;
}

double
fib_score_bias (const FibScore *score, FibScored scored)
{
    return 100 * fib_mean ((double *) (void *) score->errors[scored]->data, score->errors[scored]->len);
}

double
fib_score_p95 (const FibScore *score, FibScored scored)
{
    const GArray *errors = score->errors[scored];
    g_autofree double *sizes = g_new0 (double, errors->len);

    for (guint i = 0; i < errors->len; i++)
        sizes[i] = fabs (g_array_index (errors, double, i));
    return 100 * fib_quantile (sizes, errors->len, 0.95);
}
