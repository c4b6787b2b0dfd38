#include "io/recipe-json.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>

JsonObject *
fib_recipe_to_json (const FibRecipe *recipe)
{
    JsonObject *object = json_object_new ();

    for (FibParam param = 0; param < FIB_PARAM_COUNT; param++) {
        const FibParamInfo *info = fib_param_info (param);
        g_autofree char *text = fib_recipe_format (recipe, param);

        if (info->kind == FIB_PARAM_IS_REAL)
            json_object_set_double_member (object, info->key, recipe->value[param]);
        else if (info->kind == FIB_PARAM_IS_INTEGER)
            json_object_set_int_member (object, info->key, fib_recipe_int (recipe, param));
        else
            json_object_set_string_member (object, info->key, text);
    }
    return object;
}

static char *
text_of (JsonNode *node)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];

    if (fib_json_holds (node, G_TYPE_STRING))
        return json_node_dup_string (node);
    if (fib_json_holds (node, G_TYPE_BOOLEAN))
        return g_strdup (json_node_get_boolean (node) ? "on" : "off");
    if (!isnan (fib_json_number (node)))
        return g_strdup (g_ascii_dtostr (number, sizeof number, fib_json_number (node)));
    return g_strdup (JSON_NODE_HOLDS_NULL (node) ? "null" : JSON_NODE_HOLDS_ARRAY (node) ? "[…]" : "{…}");
}

gboolean
fib_recipe_from_json (JsonNode *node, FibRecipe *recipe, GError **error)
{
    FibRecipe read = fib_recipe_default ();
    g_autoptr (GError) failure = NULL;

    if (!node || !JSON_NODE_HOLDS_OBJECT (node)) {
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, _ ("It holds no “parameters” of a recipe"));
        return FALSE;
    }

    g_autoptr (GList) keys = json_object_get_members (json_node_get_object (node));
    for (const GList *key = keys; key; key = key->next) {
        g_autofree char *text = text_of (json_object_get_member (json_node_get_object (node), key->data));
        if (!fib_recipe_parse (&read, key->data, text, &failure)) {
            g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, failure->message);
            return FALSE;
        }
    }
    *recipe = read;
    return TRUE;
}
