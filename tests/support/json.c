#include "support/json.h"

json_t *
fib_test_json_read (const char *path)
{
    json_error_t failure;
    json_t *root = json_load_file (path, JSON_REJECT_DUPLICATES, &failure);

    if (!root)
        g_error ("%s:%d: %s", path, failure.line, failure.text);
    return root;
}

json_t *
fib_test_json_at (json_t *root, const char *path)
{
    g_auto (GStrv) steps = g_strsplit_set (path, "$.[]", -1);
    json_t *value = root;

    for (char **step = steps; *step; step++) {
        if (**step)
            value = json_is_array (value) ? json_array_get (value, g_ascii_strtoull (*step, NULL, 10))
                                          : json_object_get (value, *step);
    }
    if (!value)
        g_error ("There is no %s", path);
    return value;
}
