#pragma once

#include "model/recipe.h"

#define FIB_RECIPE_ENDING ".json"

/* Parameters that the file leaves out take their defaults. Errors name the file and the cause. */
gboolean fib_recipe_file_read (const char *path, FibRecipe *recipe, GError **error);
gboolean fib_recipe_file_write (const char *path, const FibRecipe *recipe, GError **error);

/* The same for a file's bytes, in any Unicode encoding. Errors give the cause alone. */
gboolean fib_recipe_file_parse (const guint8 *bytes, gsize size, FibRecipe *recipe, GError **error);
GBytes *fib_recipe_file_print (const FibRecipe *recipe);
