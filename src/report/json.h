#pragma once

/* Members of the object that a builder is in. */

#include <json-glib/json-glib.h>

/* NULL and what is not finite become null. */
void fib_json_put_text (JsonBuilder *json, const char *key, const char *text);
void fib_json_put_number (JsonBuilder *json, const char *key, double value);
void fib_json_put_count (JsonBuilder *json, const char *key, gint64 count);

void fib_json_begin_object (JsonBuilder *json, const char *key);
void fib_json_begin_array (JsonBuilder *json, const char *key);

char *fib_json_finish (JsonBuilder *json, gboolean pretty);
