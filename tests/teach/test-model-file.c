#include "base/error.h"
#include "io/model-file.h"
#include "io/project/project-file.h"
#include "io/zip.h"
#include "segment/finders/learned/network.h"
#include "support/harness.h"

#include <string.h>
#include <unistd.h>

#define WEIGHT_BYTES (FIB_MODEL_WEIGHTS * sizeof (float))

static FibModel *
new_model (guint32 seed)
{
    g_autofree float *weights = fib_net_random_weights (fib_network_shape (), seed);
    FibModel *model = fib_model_new ("<b>bomull</b> \"æ\"", weights);

    model->credit = g_strdup ("Two\nlines");
    model->fibre_px = 101.3;
    return model;
}

static void
assert_same (const FibModel *got, const FibModel *want)
{
    g_assert_nonnull (got);
    g_assert_cmpstr (got->name, ==, want->name);
    g_assert_cmpstr (got->credit, ==, want->credit);
    g_assert_cmpfloat (got->fibre_px, ==, want->fibre_px);
    g_assert_cmpmem (got->weights, WEIGHT_BYTES, want->weights, WEIGHT_BYTES);
}

static void
test_round_trip (void)
{
    g_assert_cmpuint (fib_net_weight_count (fib_network_shape ()), ==, FIB_MODEL_WEIGHTS);
    g_assert_nonnull (strstr (fib_model_built_in ()->credit, "AxonDeepSeg"));

    g_autoptr (FibModel) model = new_model (1);
    g_autofree char *path = fib_test_path ("a.fibresect-model");

    g_assert_true (fib_model_file_write (path, model, NULL));
    g_autoptr (FibModel) read = fib_model_file_read (path, NULL);
    assert_same (read, model);
    g_assert_true (fib_model_file_check_replaceable (path, NULL));
}

static void
assert_refused (const char *path, const char *cause)
{
    g_autoptr (GError) error = NULL;

    g_assert_null (fib_model_file_read (path, &error));
    g_test_message ("%s", error->message);
    g_assert_true (g_str_has_prefix (error->message, path));
    g_assert_nonnull (strstr (error->message, cause));
    g_assert_false (fib_model_file_check_replaceable (path, NULL));
}

static GBytes *
entry_of (const char *name, gpointer entries)
{
    return g_bytes_ref (((GBytes **) entries)[g_str_equal (name, "weights.f32")]);
}

static void
test_wrong_contents (void)
{
    static const struct {
        const char *key, *value; /* JSON for the manifest */
        gsize bytes;
        float weight;
        const char *cause;
    } cases[] = {
        { "version", "2", 8, 0, "version 2, which needs a newer" },
        { "format", "\"fibresect-project\"", WEIGHT_BYTES, 0, "not a Fibresect model" },
        { "name", "7", WEIGHT_BYTES, 0, "name" },
        { "fibre_px", "1e-9", WEIGHT_BYTES, 0, "fibre_px" },
        { "version", "1", WEIGHT_BYTES - 4, 0, "wrong number of weights" },
        { "version", "1", WEIGHT_BYTES, NAN, "not finite" },
        { "version", "1", WEIGHT_BYTES, -INFINITY, "not finite" },
        { "version", "1", WEIGHT_BYTES, 1, "sha256" },
    };
    g_autoptr (FibModel) model = new_model (1);
    g_autoptr (GList) names = g_list_append (g_list_append (NULL, "model.json"), "weights.f32");
    g_autofree char *path = fib_test_path ("wrong.fibresect-model");

    for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
        g_autoptr (json_t) description = fib_model_to_json (model);
        g_autofree float *weights = g_memdup2 (model->weights, WEIGHT_BYTES);

        json_object_set_new (description, cases[i].key, json_loads (cases[i].value, JSON_DECODE_ANY, NULL));
        weights[FIB_MODEL_WEIGHTS - 1] += cases[i].weight;

        g_autoptr (GBytes) manifest = fib_json_print (description, FIB_JSON_EXACT),
                           packed = g_bytes_new (weights, cases[i].bytes);
        g_assert_true (fib_zip_write (path, names, entry_of, (GBytes *[]){ manifest, packed }, NULL, NULL));
        assert_refused (path, cases[i].cause);
    }
}

static void
test_damaged_files (void)
{
    g_autoptr (FibModel) model = new_model (1);
    g_autofree char *path = fib_test_path ("damaged.fibresect-model"), *bytes = NULL;
    gsize size = 0;

    g_assert_true (fib_model_file_write (path, model, NULL) &&
                   g_file_get_contents (path, &bytes, &size, NULL));
    g_assert_cmpuint (size, <, 4000000);
    g_assert_cmpint (truncate (path, 1L << 30), ==, 0);
    assert_refused (path, "larger than a model");
    g_assert_true (g_file_set_contents (path, bytes, (gssize) size / 2, NULL));
    assert_refused (path, "damaged");
    bytes[size / 2] ^= 1;
    g_assert_true (g_file_set_contents (path, bytes, (gssize) size, NULL));
    assert_refused (path, "damaged");
    g_assert_true (g_file_set_contents (path, "II*", -1, NULL));
    assert_refused (path, "not a Fibresect model");
}

static void
test_in_a_project (void)
{
    g_autoptr (FibModel) first = new_model (1), second = new_model (2);
    FibModel *models[] = { first, NULL, second, first };
    g_autoptr (FibProject) project = fib_project_new ();
    FibProjectSample *sample = fib_project_add_sample (project, "cotton");
    g_autofree char *path = fib_test_path ("a.fibresect");
    FibRecipe recipe = fib_recipe_automatic ();

    for (gsize i = 0; i < G_N_ELEMENTS (models); i++) {
        g_autoptr (FibSource) source = fib_source_new ("a.tif", fib_plane_new (FIB_PIXEL_U8, 4, 4));
        g_autoptr (FibDocument) plain = fib_document_new (source, &recipe),
                                document = fib_document_with_model (plain, models[i]);
        g_ptr_array_add (sample->images, fib_stored_image_pack (document, (FibImageForms){ 0 }));
    }
    g_assert_true (fib_project_file_write (path, project, NULL, NULL));

    g_autoptr (FibProject) read = fib_project_file_read (path, NULL, NULL);
    g_autoptr (GPtrArray) images = fib_project_images (read);
    for (gsize i = 0; i < G_N_ELEMENTS (models); i++) {
        g_autoptr (FibDocument) document =
            fib_stored_image_unpack (images->pdata[i], (FibImageForms){ 0 }, NULL);
        if (models[i])
            assert_same (document->model, models[i]);
        else
            g_assert_null (document->model);
    }
    g_assert_true (((FibStoredImage *) images->pdata[0])->model ==
                   ((FibStoredImage *) images->pdata[3])->model);
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/model-file/round-trip", test_round_trip);
    g_test_add_func ("/model-file/wrong-contents-are-refused", test_wrong_contents);
    g_test_add_func ("/model-file/damaged-files-are-refused", test_damaged_files);
    g_test_add_func ("/model-file/a-project-holds-each-once", test_in_a_project);
    return fib_test_run ();
}
