/* Runs a harness on its seeds and on every beginning of them, without libFuzzer. */

#include "fuzz/target.h"

/* Of a long seed, only about this many are tried. */
#define MOST_BEGINNINGS 2000

static void
test_seeds (gconstpointer harness)
{
    g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "fuzz", "seeds", harness, NULL);
    g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
    int count = 0;

    g_assert_nonnull (listing);
    for (const char *name = g_dir_read_name (listing); name; name = g_dir_read_name (listing), count++) {
        g_autofree char *path = g_build_filename (folder, name, NULL), *seed = NULL;
        gsize size = 0;

        g_assert_true (g_file_get_contents (path, &seed, &size, NULL));

        gsize stride = 1 + size / MOST_BEGINNINGS;
        for (gsize length = 0; length <= size; length += length + stride <= size ? stride : 1) {
            g_autofree guint8 *bytes = g_memdup2 (seed, length);
            LLVMFuzzerTestOneInput (bytes, length);
        }
    }
    g_assert_cmpint (count, >, 0);
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_assert_cmpint (argc, ==, 2);
    g_test_add_data_func ("/fuzz/seeds", argv[1], test_seeds);
    return g_test_run ();
}
