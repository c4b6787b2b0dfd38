#include "io/json.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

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

static gboolean
refuse_line (int line, GError **error)
{
    g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _("This is not valid JSON, at line %d"), line);
    return FALSE;
}

/* json-glib also takes comments and single quotes, in which brackets could hide from the count. */
static gboolean
check_structure (const char *text, const char *end, GError **error)
{
    gboolean quoted = FALSE;
    int depth = 0, line = 1;

    for (const char *at = text; at < end; at++) {
        line += *at == '\n';
        if (quoted && *at == '\\') {
            int length = escape_length (at, end);
            if (length == 0)
                return refuse_line (line, error);
            at += length - 1;
        } else if (quoted || *at == '"') {
            quoted ^= *at == '"';
        } else if (strchr ("{[", *at)) {
            if (++depth > FIB_JSON_MOST_DEPTH) {
                g_set_error (error, FIB_ERROR, FIB_ERROR_LIMIT,
                             _("Its JSON is nested more than %d deep"), FIB_JSON_MOST_DEPTH);
                return FALSE;
            }
        } else if (strchr ("}]", *at)) {
            if (--depth < 0)
                return refuse_line (line, error);
        } else if (!g_ascii_isspace (*at) &&
                   (depth == 0 || !(g_ascii_isalnum (*at) || strchr (",:.+-", *at)))) {
            return refuse_line (line, error);
        }
    }
    return (depth == 0 && !quoted) || refuse_line (line, error);
}

static void
note_line (JsonParser *parser, const GError *failure, int *line)
{
    *line = (int) json_parser_get_current_line (parser);
}

JsonObject *
fib_json_parse (const char *text, gsize size, GError **error)
{
    g_autoptr (JsonParser) parser = json_parser_new ();
    int line = 1;

    if (size == 0 || !g_utf8_validate_len (text, size, NULL)) {
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, _("This is not JSON text"));
        return NULL;
    }
    if (!check_structure (text, text + size, error))
        return NULL;
    g_signal_connect (parser, "error", G_CALLBACK (note_line), &line);
    if (!json_parser_load_from_data (parser, text, (gssize) size, NULL) || !json_parser_get_root (parser) ||
        !JSON_NODE_HOLDS_OBJECT (json_parser_get_root (parser))) {
        refuse_line (line, error);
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
