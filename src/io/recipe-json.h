#pragma once

#include "io/json.h"
#include "model/recipe.h"

/* The parameters by their keys, as recipe files and projects hold them. */
JsonObject *fib_recipe_to_json (const FibRecipe *recipe);

/* `node` may be NULL. An error names the key at fault. */
gboolean fib_recipe_from_json (JsonNode *node, FibRecipe *recipe, GError **error);
