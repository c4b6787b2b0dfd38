#include "io/model-file.h"

#include "base/error.h"
#include "base/replace.h"
#include "io/samples.h"
#include "io/zip.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FORMAT "fibresect-model"
#define VERSION 1
#define MANIFEST_NAME "model.json"
#define WEIGHTS_NAME "weights.f32"

/* Room for a later version to be read far enough to tell that it is one. */
#define MOST_FILE_MIB 64
#define MOST_MANIFEST_BYTES 65536
#define MOST_ENTRIES 16

static gpointer
refuse (GError **error, const char *cause)
{
    g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, cause);
    return NULL;
}

static gpointer
damaged (GError **error, const char *what)
{
    g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _ ("The model is damaged or incomplete, at “%s”"), what);
    return NULL;
}

json_t *
fib_model_to_json (const FibModel *model)
{
    json_t *description = json_object ();

    fib_json_put_text (description, "format", FORMAT);
    fib_json_put_count (description, "version", VERSION);
    fib_json_put_text (description, "name", model->name);
    fib_json_put_text (description, "credit", model->credit);
    fib_json_put_number (description, "fibre_px", model->fibre_px);
    fib_json_put_text (description, "sha256", model->sha256);
    return description;
}

FibModel *
fib_model_from_json (const json_t *description, GBytes *weights, GError **error)
{
    const char *name = json_string_value (json_object_get (description, "name"));
    double version = fib_json_number (json_object_get (description, "version"));
    double fibre_px = fib_json_number (json_object_get (description, "fibre_px"));

    if (g_strcmp0 (json_string_value (json_object_get (description, "format")), FORMAT) != 0)
        return refuse (error, _ ("This is not a Fibresect model"));
    if (version > VERSION) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                     _ ("The model is of version %g, which needs a newer Fibresect"), version);
        return NULL;
    }
    if (version != VERSION || !name)
        return damaged (error, name ? "version" : "name");
    if (!(fibre_px == 0 || (fibre_px >= 1 && fibre_px <= FIB_IMAGE_MOST_SIDE)))
        return damaged (error, "fibre_px");

    g_autoptr (FibModel) model =
        weights ? fib_model_unpack (name, weights, error) : damaged (error, WEIGHTS_NAME);
    if (!model)
        return NULL;
    if (g_strcmp0 (json_string_value (json_object_get (description, "sha256")), model->sha256) != 0)
        return damaged (error, "sha256");
    model->credit = g_strdup (json_string_value (json_object_get (description, "credit")));
    model->fibre_px = fibre_px;
    return g_steal_pointer (&model);
}

typedef struct {
    GBytes *manifest, *weights;
} Contents;

static void
clear_contents (Contents *contents)
{
    g_bytes_unref (contents->manifest);
    g_bytes_unref (contents->weights);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Contents, clear_contents)

static FibZipStatus
read_contents (int fd, Contents *contents)
{
    g_autoptr (FibZip) zip = fib_zip_open (fd);
    FibZipStatus status = zip ? FIB_ZIP_ENTRY : FIB_ZIP_DAMAGED;

    for (int count = 0; status == FIB_ZIP_ENTRY && count < MOST_ENTRIES; count++) {
        const char *name = NULL;

        status = fib_zip_next (zip, &name);
        if (!contents->manifest && g_strcmp0 (name, MANIFEST_NAME) == 0)
            status = fib_zip_take (zip, MOST_MANIFEST_BYTES, &contents->manifest);
        else if (!contents->weights && g_strcmp0 (name, WEIGHTS_NAME) == 0)
            status = fib_zip_take (zip, (guint64) MOST_FILE_MIB << 20, &contents->weights);
    }
    return status;
}

FibModel *
fib_model_file_read_fd (int fd, GError **error)
{
    g_auto (Contents) contents = { NULL };
    struct stat file;

    if (!fib_zip_is (fd) || fstat (fd, &file) != 0)
        return refuse (error, _ ("This is not a Fibresect model"));

    FibZipStatus status =
        file.st_size > (off_t) MOST_FILE_MIB << 20 ? FIB_ZIP_TOO_LARGE : read_contents (fd, &contents);
    if (status == FIB_ZIP_TOO_LARGE) {
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_LIMIT, _ ("It is larger than a model can be"));
        return NULL;
    }
    if (status == FIB_ZIP_DAMAGED)
        return damaged (error, "ZIP");
    if (!contents.manifest)
        return refuse (error, _ ("This is not a Fibresect model"));

    g_autoptr (json_t) description = fib_json_parse (g_bytes_get_data (contents.manifest, NULL),
                                                     g_bytes_get_size (contents.manifest), NULL);
    return description ? fib_model_from_json (description, contents.weights, error)
                       : damaged (error, MANIFEST_NAME);
}

FibModel *
fib_model_file_read (const char *path, GError **error)
{
    g_autofree char *shown = g_filename_display_name (path);
    int fd = fib_zip_open_file (path);
    FibModel *model = fd < 0 ? refuse (error, g_strerror (errno)) : fib_model_file_read_fd (fd, error);

    if (fd >= 0)
        (void) close (fd);
    if (!model)
        g_prefix_error (error, "%s: ", shown);
    return model;
}

static gboolean
is_model (int fd, gconstpointer unused)
{
    g_autoptr (FibModel) model = fib_model_file_read_fd (fd, NULL);
    return model != NULL;
}

gboolean
fib_model_file_check_replaceable (const char *path, GError **error)
{
    return fib_replace_check (path, is_model, NULL, error);
}

static GBytes *
content_of (const char *name, gpointer model)
{
    g_autoptr (json_t) description = fib_model_to_json (model);
    return g_str_equal (name, WEIGHTS_NAME) ? fib_model_pack (model)
                                            : fib_json_print (description, FIB_JSON_EXACT);
}

gboolean
fib_model_file_write (const char *path, const FibModel *model, GError **error)
{
    g_autoptr (GList) names = g_list_append (g_list_append (NULL, MANIFEST_NAME), WEIGHTS_NAME);
    return fib_zip_write (path, names, content_of, (gpointer) model, NULL, error);
}
