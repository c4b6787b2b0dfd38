#include "io/project/manifest.h"

#include "base/error.h"
#include "config.h"
#include "io/recipe-json.h"

#include <glib/gi18n.h>

typedef struct {
    FibPartNaming naming;
    GHashTable *parts;
    guint image_number;
} Writer;

GHashTable *
fib_parts_new (void)
{
    return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) fib_part_unref);
}

static JsonObject *
put_object (JsonObject *parent, const char *key)
{
    JsonObject *object = json_object_new ();
    json_object_set_object_member (parent, key, object);
    return object;
}

static JsonArray *
put_array (JsonObject *parent, const char *key)
{
    JsonArray *array = json_array_new ();
    json_object_set_array_member (parent, key, array);
    return array;
}

static void
put_text (JsonObject *object, const char *key, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid (text, -1) : NULL;

    if (valid)
        json_object_set_string_member (object, key, valid);
}

static void
put_part (Writer *writer, JsonObject *object, const char *key, FibPart *part)
{
    char *name = writer->naming == FIB_PARTS_BY_PLACE
                     ? g_strdup_printf ("images/%u/%s.gz", writer->image_number, key)
                     : g_strdup (fib_part_identity (part));
    put_text (object, key, name);
    g_hash_table_insert (writer->parts, name, fib_part_ref (part));
}

static void
put_source (Writer *writer, JsonObject *object, const FibStoredSource *source)
{
    static const char *const types[] = FIB_PIXEL_TYPE_WORDS;
    const FibSource *about = &source->about;
    g_autofree char *uri = about->path ? g_filename_to_uri (about->path, NULL, NULL) : NULL;

    put_text (object, "name", about->name);
    put_text (object, "original", uri);
    put_text (object, "sha256", about->sha256);
    put_text (object, "type", types[source->type]);
    json_object_set_int_member (object, "width", source->width);
    json_object_set_int_member (object, "height", source->height);
    json_object_set_int_member (object, "bit_depth", about->bit_depth);
    json_object_set_int_member (object, "page", about->page);
    json_object_set_int_member (object, "pages", about->pages);
    json_object_set_int_member (object, "info_bar_rows", about->info_bar_rows);
    json_object_set_double_member (object, "pixel_size_um", about->pixel_size_um);
    put_text (object, "pixel_size_source", about->pixel_size_source);
    put_part (writer, object, "grey", source->grey);

    JsonArray *warnings = put_array (object, "warnings");
    for (guint i = 0; i < about->warnings->len; i++) {
        g_autofree char *valid = g_utf8_make_valid (about->warnings->pdata[i], -1);
        json_array_add_string_element (warnings, valid);
    }
}

static void
put_region (JsonObject *object, FibRect region)
{
    json_object_set_int_member (object, "x", region.x);
    json_object_set_int_member (object, "y", region.y);
    json_object_set_int_member (object, "width", region.width);
    json_object_set_int_member (object, "height", region.height);
}

static JsonObject *
describe_image (Writer *writer, FibStoredImage *image)
{
    static const char *const origins[] = FIB_SCALE_ORIGIN_WORDS;
    JsonObject *object = json_object_new ();

    writer->image_number++;
    put_source (writer, put_object (object, "source"), image->source);
    json_object_set_double_member (object, "pixel_size_um", image->pixel_size_um);
    put_text (object, "scale_origin", origins[image->scale_origin]);
    put_region (put_object (object, "region"), image->region);
    json_object_set_object_member (object, "parameters", fib_recipe_to_json (&image->recipe));
    if (image->mask) {
        JsonObject *mask = put_object (object, "mask");
        put_text (mask, "name", image->mask->about.name);
        put_text (mask, "kind", image->mask->about.binary ? "binary" : "labels");
        put_part (writer, mask, "classes", image->mask->classes);
    }
    if (image->edits)
        put_part (writer, object, "edits", fib_stored_image_edits (image));
    if (image->checkpoint) {
        JsonObject *checkpoint = put_object (object, "checkpoint");
        put_part (writer, checkpoint, "findings", image->checkpoint->findings);
        put_part (writer, checkpoint, "ids", image->checkpoint->ids);
        put_part (writer, checkpoint, "pinned", image->checkpoint->pinned);
    }
    return object;
}

static JsonObject *
describe_sample (Writer *writer, const FibProjectSample *sample)
{
    JsonObject *object = json_object_new ();

    for (FibSampleField field = 0; field < FIB_SAMPLE_FIELD_COUNT; field++)
        put_text (object, fib_sample_field_key (field), sample->info.text[field]);

    JsonArray *images = put_array (object, "images");
    for (guint i = 0; i < sample->images->len; i++)
        json_array_add_object_element (images, describe_image (writer, sample->images->pdata[i]));
    return object;
}

GBytes *
fib_manifest_write (const FibProject *project, FibPartNaming naming, GHashTable *parts, GError **error)
{
    g_autoptr (JsonObject) root = json_object_new ();
    Writer writer = { naming, parts };

    put_text (root, "format", FIB_PROJECT_FORMAT);
    json_object_set_int_member (root, "version", FIB_PROJECT_VERSION);
    put_text (root, "saved_by", FIB_VERSION);

    JsonArray *samples = put_array (root, "samples");
    for (guint i = 0; i < project->samples->len; i++)
        json_array_add_object_element (samples, describe_sample (&writer, project->samples->pdata[i]));

    g_autoptr (GBytes) text = fib_json_print (root);
    if (writer.image_number <= FIB_PROJECT_MOST_IMAGES && g_bytes_get_size (text) <= FIB_MANIFEST_MOST_BYTES)
        return g_steal_pointer (&text);
    g_set_error (error, FIB_ERROR, FIB_ERROR_LIMIT,
                 _ ("A project holds at most %d images and %d MiB of text"), FIB_PROJECT_MOST_IMAGES,
                 (int) (FIB_MANIFEST_MOST_BYTES >> 20));
    return NULL;
}
