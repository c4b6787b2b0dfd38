/* Any bytes as KEY=VALUE. What is accepted must be written and read back to the same value. */

#include "model/recipe.h"

#include "base/number.h"
#include "fuzz/target.h"

#include <math.h>

static void
assert_round_trip (const FibRecipe *recipe)
{
    FibRecipe copy = fib_recipe_default ();

    for (FibParam param = 0; param < FIB_PARAM_COUNT; param++) {
        g_autofree char *text = fib_recipe_format (recipe, param);
        g_assert_true (fib_recipe_parse (&copy, fib_param_info (param)->key, text, NULL));
        g_assert_cmpfloat (copy.value[param], ==, recipe->value[param]);
    }
}

int
LLVMFuzzerTestOneInput (const guint8 *bytes, size_t size)
{
    g_autofree char *setting = g_utf8_make_valid (size ? (const char *) bytes : "", (gssize) size);
    g_auto (GStrv) pair = g_strsplit (g_strchomp (setting), "=", 2);
    g_autoptr (GError) error = NULL;
    FibRecipe recipe = fib_recipe_default ();
    double number = 0;

    if (g_strv_length (pair) < 2)
        return 0;
    if (fib_number_parse (pair[1], &number))
        g_assert_true (isfinite (number));
    if (fib_recipe_parse (&recipe, pair[0], pair[1], &error))
        assert_round_trip (&recipe);
    else
        g_assert_true (error && g_utf8_validate (error->message, -1, NULL));
    return 0;
}
