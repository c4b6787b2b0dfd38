#include "base/error.h"
#include "model/recipe.h"
#include "support/harness.h"

#include <string.h>

static void
test_round_trip (void)
{
    g_autoptr (GRand) random = g_rand_new_with_seed (1);

    for (FibParam param = 0; param < FIB_PARAM_COUNT; param++) {
        const FibParamInfo *info = fib_param_info (param);
        FibRecipe recipe = fib_recipe_default (), read = { 0 };

        if (info->kind == FIB_PARAM_IS_REAL)
            recipe.value[param] = g_rand_double_range (random, info->least, info->most);
        g_autofree char *text = fib_recipe_format (&recipe, param);
        g_assert_true (fib_recipe_parse (&read, info->key, text, NULL));
        g_assert_cmpfloat (read.value[param], ==, recipe.value[param]);
    }
}

static void
test_refusals (void)
{
    const char *cases[][3] = {
        { "median", "7x7", "cross" },       { "susan_passes", "1.5", "whole number" },
        { "susan_passes", "-1", "from 0" }, { "wall_density", "nan", "number" },
        { "flatten", "", "off, on" },       { "colour", "red", "colour" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
        FibRecipe recipe = fib_recipe_default (), usual = recipe;
        g_autoptr (GError) error = NULL;

        g_assert_false (fib_recipe_parse (&recipe, cases[i][0], cases[i][1], &error));
        g_assert_error (error, FIB_ERROR, FIB_ERROR_USAGE);
        g_assert_nonnull (strstr (error->message, cases[i][2]));
        g_assert_true (fib_recipe_equal (&recipe, &usual));
    }
}

static void
test_idle_parameter_is_no_change (void)
{
    FibRecipe a = fib_recipe_default (), b = a;

    b.value[FIB_PARAM_THRESHOLD_LEVEL] = 7;
    g_assert_true (fib_recipe_equal (&a, &b));
    a.value[FIB_PARAM_THRESHOLD_METHOD] = b.value[FIB_PARAM_THRESHOLD_METHOD] = FIB_THRESHOLD_MANUAL;
    g_assert_false (fib_recipe_group_equal (&a, &b, FIB_GROUP_THRESHOLD));
    g_assert_true (fib_recipe_group_equal (&a, &b, FIB_GROUP_FILTER));
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/recipe/round-trip", test_round_trip);
    g_test_add_func ("/recipe/refusals", test_refusals);
    g_test_add_func ("/recipe/idle-parameter-is-no-change", test_idle_parameter_is_no_change);
    return fib_test_run ();
}
