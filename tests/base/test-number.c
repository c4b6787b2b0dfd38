#include "base/number.h"
#include "support/harness.h"

#include <string.h>

static void
test_format (void)
{
    char text[FIB_NUMBER_SIZE];

    g_assert_cmpstr (fib_number_format (text, 2.5), ==, "2.50000");
    g_assert_cmpstr (fib_number_format (text, -0.000012345678), ==, "-0.0000123457");
    g_assert_cmpstr (fib_number_format (text, 123456789.4), ==, "123456789");
    g_assert_cmpstr (fib_number_format (text, -0.0), ==, "0");
    g_assert_cmpstr (fib_number_format (text, NAN), ==, "");
    g_assert_cmpstr (fib_number_display (text, 12.345, 3), ==, "12.3");
    g_assert_cmpstr (fib_number_display (text, INFINITY, 3), ==, "–");
}

static void
test_round_trip (void)
{
    g_autoptr (GRand) random = g_rand_new_with_seed (1);

    for (int i = 0; i < 2000; i++) {
        char text[FIB_NUMBER_SIZE];
        double value = pow (10, g_rand_double_range (random, -20, 20)), read = 0;

        g_assert_null (strpbrk (fib_number_format (text, value), "eE,"));
        g_assert_true (fib_number_parse (text, &read));
        g_assert_cmpfloat_with_epsilon (read / value, 1, 1e-5);
    }
}

static void
test_parse (void)
{
    const char *refused[] = {
        "", " ", "abc", "nan", "inf", "0x10", "1e999", "1.2.3", "1,234.5", "2 um", "-"
    };
    double value = 0;

    g_assert_true (fib_number_parse (" 0,25 ", &value));
    g_assert_cmpfloat (value, ==, 0.25);
    g_assert_true (fib_number_parse ("-5e-1", &value));
    g_assert_cmpfloat (value, ==, -0.5);
    for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
        g_assert_false (fib_number_parse (refused[i], &value));
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/number/format", test_format);
    g_test_add_func ("/number/round-trip", test_round_trip);
    g_test_add_func ("/number/parse", test_parse);
    return fib_test_run ();
}
