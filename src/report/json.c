#include "report/json.h"

#include <math.h>

void
fib_json_put_text (JsonBuilder *json, const char *key, const char *text)
{
    json_builder_set_member_name (json, key);
    if (text)
        json_builder_add_string_value (json, text);
    else
        json_builder_add_null_value (json);
}

void
fib_json_put_number (JsonBuilder *json, const char *key, double value)
{
    json_builder_set_member_name (json, key);
    if (isfinite (value))
        json_builder_add_double_value (json, value);
    else
        json_builder_add_null_value (json);
}

void
fib_json_put_count (JsonBuilder *json, const char *key, gint64 count)
{
    json_builder_add_int_value (json_builder_set_member_name (json, key), count);
}

void
fib_json_begin_object (JsonBuilder *json, const char *key)
{
    json_builder_begin_object (json_builder_set_member_name (json, key));
}

void
fib_json_begin_array (JsonBuilder *json, const char *key)
{
    json_builder_begin_array (json_builder_set_member_name (json, key));
}

char *
fib_json_finish (JsonBuilder *json, gboolean pretty)
{
    g_autoptr (JsonNode) root = json_builder_get_root (json);
    return json_to_string (root, pretty);
}
