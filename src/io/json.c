#include "io/json.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define SPACES " \t\r\n"
#define DIGITS "0123456789"

/* json-glib reads a whole number into 64 bits, and wraps round past them. */
#define MOST_WHOLE_DIGITS 18

/* The UTF-16 unit of the \u escape at `at`, or -1. */
static int
escaped_unit (const char *at, const char *end)
{
    int unit = 0;

    if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
        return -1;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit (at[i]))
            return -1;
        unit = 16 * unit + g_ascii_xdigit_value (at[i]);
    }
    return unit;
}

/* 0 for one that JSON lacks, or that is no character: json-glib aborts on half a surrogate pair. */
static int
escape_length (const char *at, const char *end)
{
    int unit = escaped_unit (at, end);

    if (unit < 0)
        return end - at >= 2 && strchr ("\"\\/bfnrt", at[1]) ? 2 : 0;
    if ((unit & 0xfc00) == 0xd800)
        return (escaped_unit (at + 6, end) & 0xfc00) == 0xdc00 ? 12 : 0;
    return unit == 0 || (unit & 0xfc00) == 0xdc00 ? 0 : 6;
}

/* json-glib takes more than JSON, and leaks on some of what it refuses, so it is given only valid text. */
typedef struct {
    const char *at, *end;
    gboolean too_deep;
} Cursor;

static gboolean
take_any (Cursor *cursor, const char *letters)
{
    gboolean taken = cursor->at < cursor->end && strchr (letters, *cursor->at);
    cursor->at += taken;
    return taken;
}

static gboolean
take_run (Cursor *cursor, const char *letters)
{
    const char *start = cursor->at;

    while (take_any (cursor, letters))
        continue;
    return cursor->at > start;
}

static gboolean
take_token (Cursor *cursor, const char *token)
{
    gsize length = strlen (token);

    take_run (cursor, SPACES);
    if ((gsize) (cursor->end - cursor->at) < length || memcmp (cursor->at, token, length) != 0)
        return FALSE;
    cursor->at += length;
    return TRUE;
}

static gboolean
take_string (Cursor *cursor)
{
    if (!take_token (cursor, "\""))
        return FALSE;
    for (int length = 1; length > 0 && cursor->at < cursor->end && *cursor->at != '"'; cursor->at += length)
        length = *cursor->at == '\\' ? escape_length (cursor->at, cursor->end) : 1;
    return take_any (cursor, "\"");
}

static gboolean
take_number (Cursor *cursor)
{
    take_any (cursor, "-");

    const char *start = cursor->at;
    if (!(take_any (cursor, "0") || take_run (cursor, DIGITS)) || cursor->at - start > MOST_WHOLE_DIGITS ||
        (take_any (cursor, ".") && !take_run (cursor, DIGITS)))
        return FALSE;
    if (!take_any (cursor, "eE"))
        return TRUE;
    take_any (cursor, "+-");
    return take_run (cursor, DIGITS);
}

static gboolean
take_value (Cursor *cursor, int depth) /* NOLINT(misc-no-recursion): the depth is bounded */
{
    const char *closing = take_token (cursor, "{") ? "}" : take_token (cursor, "[") ? "]" : NULL;

    if (!closing && cursor->at < cursor->end && *cursor->at == '"')
        return take_string (cursor);
    if (!closing)
        return take_token (cursor, "true") || take_token (cursor, "false") || take_token (cursor, "null") ||
               take_number (cursor);
    cursor->too_deep = depth == FIB_JSON_MOST_DEPTH;
    if (cursor->too_deep || take_token (cursor, closing))
        return !cursor->too_deep;
    do {
        if ((*closing == '}' && !(take_string (cursor) && take_token (cursor, ":"))) ||
            !take_value (cursor, depth + 1))
            return FALSE;
    } while (take_token (cursor, ","));
    return take_token (cursor, closing);
}

static gboolean
check_grammar (const char *text, gsize size, GError **error)
{
    Cursor cursor = { text, text + size };
    int line = 1;

    if (take_value (&cursor, 0) && take_token (&cursor, "") && cursor.at == cursor.end)
        return TRUE;
    for (const char *at = text; at < cursor.at; at++)
        line += *at == '\n';
    if (cursor.too_deep)
        g_set_error (error, FIB_ERROR, FIB_ERROR_LIMIT, _ ("Its JSON is nested more than %d deep"),
                     FIB_JSON_MOST_DEPTH);
    else
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _ ("This is not valid JSON, at line %d"), line);
    return FALSE;
}

JsonObject *
fib_json_parse (const char *text, gsize size, GError **error)
{
    g_autoptr (JsonParser) parser = json_parser_new ();

    if (size == 0 || !g_utf8_validate_len (text, size, NULL)) {
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, _ ("This is not JSON text"));
        return NULL;
    }
    if (!check_grammar (text, size, error))
        return NULL;
    if (!json_parser_load_from_data (parser, text, (gssize) size, NULL) ||
        !JSON_NODE_HOLDS_OBJECT (json_parser_get_root (parser))) {
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, _ ("This is not a JSON object"));
        return NULL;
    }
    return json_node_dup_object (json_parser_get_root (parser));
}

GBytes *
fib_json_print (JsonObject *object)
{
    g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
    g_autofree char *text = json_to_string (root, TRUE);
    char *lines = g_strconcat (text, "\n", NULL);

    return g_bytes_new_take (lines, strlen (lines));
}

gboolean
fib_json_holds (JsonNode *node, GType type)
{
    return node && JSON_NODE_HOLDS_VALUE (node) && json_node_get_value_type (node) == type;
}

double
fib_json_number (JsonNode *node)
{
    return fib_json_holds (node, G_TYPE_DOUBLE) || fib_json_holds (node, G_TYPE_INT64)
               ? json_node_get_double (node)
               : NAN;
}
