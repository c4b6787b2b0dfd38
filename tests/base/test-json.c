#include "base/json.h"
#include "support/harness.h"
#include "support/norwegian.h"

#include <locale.h>
#include <math.h>
#include <string.h>

static void
test_numbers_in_any_locale (void)
{
    static const char want[] = "{\"a\":2e-8,\"b\":0.1,\"c\":3.0,\"d\":1e22,\"e\":null,\"n\":7}\n";
    g_autoptr (json_t) root = json_object ();

    fib_json_put_number (root, "a", 2e-8);
    fib_json_put_number (root, "b", 0.1);
    fib_json_put_number (root, "c", 3);
    fib_json_put_number (root, "d", 1e22);
    fib_json_put_number (root, "e", INFINITY);
    fib_json_put_count (root, "n", 7);
    for (int comma = 1; comma >= 0; comma--) {
        g_assert_nonnull (setlocale (LC_NUMERIC, comma ? FIB_TEST_NORWEGIAN : "C"));
        g_autoptr (GBytes) text = fib_json_print (root, FIB_JSON_COMPACT);
        g_autoptr (json_t) read = fib_json_parse (want, strlen (want), NULL);
        g_assert_cmpmem (g_bytes_get_data (text, NULL), g_bytes_get_size (text), want, strlen (want));
        g_assert_true (json_equal (read, root));
    }
}

static void
test_any_bytes_as_text (void)
{
    static const char want[] = "{\"a\":\"\\u001F\\\"ø\ufffd\",\"b\":null}\n";
    g_autoptr (json_t) root = json_object ();

    fib_json_put_text (root, "a", "\x1f\"ø\xf8");
    fib_json_put_text (root, "b", NULL);

    g_autoptr (GBytes) text = fib_json_print (root, FIB_JSON_COMPACT);
    g_assert_cmpmem (g_bytes_get_data (text, NULL), g_bytes_get_size (text), want, strlen (want));
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    fib_test_provide_norwegian ();
    g_test_add_func ("/json/numbers-in-any-locale", test_numbers_in_any_locale);
    g_test_add_func ("/json/any-bytes-as-text", test_any_bytes_as_text);
    return fib_test_run ();
}
