#pragma once

#include <json-glib/json-glib.h>

/* Our files nest six deep. json-glib recurses, and would overflow the stack on thousands. */
#define FIB_JSON_MOST_DEPTH 16

/* The object that the text holds. Errors give the cause alone. */
JsonObject *fib_json_parse (const char *text, gsize size, GError **error);

/* Indented, with a final line end; the same in every locale. */
GBytes *fib_json_print (JsonObject *object);

/* Whether the node, which may be NULL, is a value of that type. */
gboolean fib_json_holds (JsonNode *node, GType type);

/* NAN unless the node, which may be NULL, is a number. */
double fib_json_number (JsonNode *node);
