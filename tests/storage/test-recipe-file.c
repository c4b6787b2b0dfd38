#include "io/recipe-file.h"
#include "storage/faults.h"
#include "support/harness.h"

#include <string.h>

static void
test_round_trip (void)
{
    g_autofree char *path = fib_test_path ("recipe.json");
    g_autoptr (GRand) random = g_rand_new_with_seed (1);

    fib_test_use_comma (TRUE);
    for (int round = 0; round < 20; round++) {
        FibRecipe recipe = fib_recipe_default (), read;

        for (FibParam param = 0; param < FIB_PARAM_COUNT; param++) {
            const FibParamInfo *info = fib_param_info (param);
            if (info->kind == FIB_PARAM_IS_REAL)
                recipe.value[param] = g_rand_double_range (random, info->least, info->most);
        }
        recipe.value[FIB_PARAM_THRESHOLD_LEVEL] = g_rand_double (random) * pow (10, round - 10);
        recipe.value[FIB_PARAM_PRESET] = round % 3;
        g_assert_true (fib_recipe_file_write (path, &recipe, NULL));
        g_assert_true (fib_recipe_file_read (path, &read, NULL));
        for (FibParam param = 0; param < FIB_PARAM_COUNT; param++)
            g_assert_cmpfloat (read.value[param], ==, recipe.value[param]);
    }
    fib_test_use_comma (FALSE);
}

static void
test_version_1_in_any_encoding (void)
{
    static const char *const encodings[] = { "UTF-8", "UTF-16LE", "UTF-16BE" };
    g_autofree char *text = NULL;

    g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_DIST, "storage", "version-1.json", NULL),
                                        &text, NULL, NULL));
    for (gsize i = 0; i < 2 * G_N_ELEMENTS (encodings); i++) {
        g_autoptr (GString) windows = g_string_new (text);
        FibRecipe recipe, want = fib_recipe_default ();
        gsize size = 0;

        g_string_replace (windows, "\n", "\r\n", 0);
        g_string_prepend (windows, i % 2 ? "\xef\xbb\xbf" : "");
        g_autofree char *bytes = g_convert (windows->str, -1, encodings[i / 2], "UTF-8", NULL, &size, NULL);
        g_assert_true (fib_recipe_file_parse ((const guint8 *) bytes, size, &recipe, NULL));
        want.value[FIB_PARAM_PRESET] = FIB_PRESET_PACKED;
        want.value[FIB_PARAM_SUSAN_PASSES] = 3;
        want.value[FIB_PARAM_THRESHOLD_METHOD] = FIB_THRESHOLD_MANUAL;
        want.value[FIB_PARAM_THRESHOLD_LEVEL] = 101.5;
        g_assert_true (fib_recipe_equal (&recipe, &want));
    }
}

static void
test_refusals (void)
{
    g_autofree char *deep = g_strnfill (50000, '['), *long_text = g_strnfill (70000, ' ');
    const char *const cases[][2] = {
        { "", "not JSON" },
        { "{\"parameters\": {\"susan_pases\": 2}}", "susan_pases" },
        { "{\"preset\": \"pulp\"}", "preset" },
        { "{\"parameters\": {\"susan_passes\": 2.5}}", "susan_passes" },
        { "{\"parameters\": {\"preset\": [1]}}", "preset" },
        { "{\"version\": 2, \"later\": 1}", "newer" },
        { "{\"format\": \"other\"}", "not a Fibresect recipe" },
        { "{\n\n\"parameters\" {}}", "line 3" },
        { "{\"\\ud800\": 1}", "line 1" },
        { "{'\"': [[[[[[[[[[[[[[[[[[[[", "line 1" },
        { "[]", "JSON" },
        { "{{}}", "line 1" },
        { "{\"a\": [1} ]", "line 1" },
        { "{\"parameters\": {}} {}", "line 1" },
        { deep, "nested" },
        { long_text, "bytes" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
        g_autoptr (GError) error = NULL;
        FibRecipe recipe;

        g_assert_false (
            fib_recipe_file_parse ((const guint8 *) cases[i][0], strlen (cases[i][0]), &recipe, &error));
        if (!strstr (error->message, cases[i][1]))
            g_error ("“%s” does not say “%s”", error->message, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/recipe-file/round-trip", test_round_trip);
    g_test_add_func ("/recipe-file/version-1-in-any-encoding", test_version_1_in_any_encoding);
    g_test_add_func ("/recipe-file/refusals", test_refusals);
    return fib_test_run ();
}
