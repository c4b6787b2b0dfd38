/* Any bytes as a recipe file. What is accepted must be written and read back to the same values. */

#include "io/recipe-file.h"

#include "fuzz/target.h"

int
LLVMFuzzerTestOneInput (const guint8 *bytes, size_t size)
{
    g_autoptr (GError) error = NULL;
    FibRecipe recipe, again;

    if (!fib_recipe_file_parse (bytes, size, &recipe, &error)) {
        g_assert_true (error && g_utf8_validate (error->message, -1, NULL));
        return 0;
    }

    g_autoptr (GBytes) text = fib_recipe_file_print (&recipe);
    g_assert_true (
        fib_recipe_file_parse (g_bytes_get_data (text, NULL), g_bytes_get_size (text), &again, NULL));
    for (FibParam param = 0; param < FIB_PARAM_COUNT; param++)
        g_assert_cmpfloat (again.value[param], ==, recipe.value[param]);
    return 0;
}
