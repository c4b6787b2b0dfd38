/* Bytes that start as a ZIP are a model file. Any others are its manifest, beside weights that are all 0,
 * which gets mutations past the checksums. What is accepted must be accepted again after saving. */

#include "fuzz/target.h"
#include "io/model-file.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static FibModel *
read_zip (const guint8 *bytes, gsize size, GError **error)
{
    int fd = memfd_create ("model", 0);

    g_assert_cmpint (write (fd, bytes, size), ==, size);
    g_assert_cmpint (lseek (fd, 0, SEEK_SET), ==, 0);

    FibModel *model = fib_model_file_read_fd (fd, error);
    (void) close (fd);
    return model;
}

static FibModel *
read_manifest (const guint8 *bytes, gsize size, GError **error)
{
    static float zeros[FIB_MODEL_WEIGHTS];
    g_autoptr (GBytes) weights = g_bytes_new_static (zeros, sizeof zeros);
    g_autoptr (json_t) description = fib_json_parse ((const char *) bytes, size, error);

    return description ? fib_model_from_json (description, weights, error) : NULL;
}

int
LLVMFuzzerTestOneInput (const guint8 *bytes, size_t size)
{
    g_autoptr (GError) error = NULL;
    g_autoptr (FibModel) model = size >= 2 && memcmp (bytes, "PK", 2) == 0
                                     ? read_zip (bytes, size, &error)
                                     : read_manifest (bytes, size, &error);

    if (!model) {
        g_assert_true (error && g_utf8_validate (error->message, -1, NULL));
        return 0;
    }

    g_autoptr (json_t) description = fib_model_to_json (model);
    g_autoptr (GBytes) weights = fib_model_pack (model);
    g_autoptr (FibModel) again = fib_model_from_json (description, weights, NULL);
    g_assert_true (again && fib_model_equal (again, model) && g_str_equal (again->name, model->name));
    return 0;
}
