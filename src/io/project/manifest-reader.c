#include "io/project/manifest.h"

#include "base/error.h"
#include "io/project/records.h"
#include "io/recipe-json.h"
#include "io/samples.h"

#include <glib/gi18n.h>

/* What fibres and edits may unpack to, all told. Outlines on whole pixels shrink the most, some tenfold. */
#define RECORD_ALLOWANCE ((guint64) 256 << 20)
#define MOST_RECORD_RATIO 32

/* After the first failure, getters go on giving harmless values, so that a description reads straight
 * through. */
typedef struct {
    GHashTable *parts;
    guint64 budget;
    guint images;
    GError *failure;
} Reader;

static void
fail (Reader *reader, const char *key)
{
    if (!reader->failure)
        fib_project_damaged (&reader->failure, key);
}

static JsonNode *
member (JsonObject *object, const char *key)
{
    return object ? json_object_get_member (object, key) : NULL;
}

static JsonObject *
as_object (Reader *reader, JsonNode *node, const char *key)
{
    if (node && JSON_NODE_HOLDS_OBJECT (node))
        return json_node_get_object (node);
    fail (reader, key);
    return NULL;
}

static JsonObject *
get_object (Reader *reader, JsonObject *object, const char *key)
{
    return as_object (reader, member (object, key), key);
}

/* Of JsonNode. */
static GList *
get_list (Reader *reader, JsonObject *object, const char *key)
{
    JsonNode *node = member (object, key);

    if (node && JSON_NODE_HOLDS_ARRAY (node))
        return json_array_get_elements (json_node_get_array (node));
    fail (reader, key);
    return NULL;
}

static const char *
as_text (Reader *reader, JsonNode *node, const char *key)
{
    if (fib_json_holds (node, G_TYPE_STRING))
        return json_node_get_string (node);
    fail (reader, key);
    return "";
}

static const char *
get_text (Reader *reader, JsonObject *object, const char *key)
{
    return as_text (reader, member (object, key), key);
}

static char *
dup_optional_text (Reader *reader, JsonObject *object, const char *key)
{
    return member (object, key) ? g_strdup (get_text (reader, object, key)) : NULL;
}

static int
get_word (Reader *reader, JsonObject *object, const char *key, const char *const *words)
{
    const char *word = get_text (reader, object, key);

    for (int i = 0; words[i]; i++)
        if (g_str_equal (word, words[i]))
            return i;
    fail (reader, key);
    return 0;
}

static int
get_whole (Reader *reader, JsonObject *object, const char *key, int least, int most)
{
    double value = fib_json_number (member (object, key));

    if (value >= least && value <= most && value == floor (value))
        return (int) value;
    fail (reader, key);
    return least;
}

static double
get_pixel_size (Reader *reader, JsonObject *object)
{
    double size = fib_json_number (member (object, "pixel_size_um"));

    if (size == 0 || (size >= FIB_LEAST_PIXEL_SIZE_UM && size <= FIB_MOST_PIXEL_SIZE_UM))
        return size;
    fail (reader, "pixel_size_um");
    return 0;
}

/* A part serves once, so that a small file cannot multiply. */
static FibPart *
take_part (Reader *reader, JsonObject *object, const char *key)
{
    const char *name = get_text (reader, object, key);
    FibPart *part = g_hash_table_lookup (reader->parts, name);

    if (!part) {
        fail (reader, key);
        return NULL;
    }
    fib_part_ref (part);
    g_hash_table_remove (reader->parts, name);
    return part;
}

static FibPart *
take_record (Reader *reader, JsonObject *object, const char *key)
{
    FibPart *part = take_part (reader, object, key);
    g_autoptr (GBytes) packed = part ? fib_part_bytes (part) : NULL;

    reader->budget += packed ? MOST_RECORD_RATIO * g_bytes_get_size (packed) : 0;
    return part;
}

static FibStoredSource *
read_source (Reader *reader, JsonObject *object)
{
    static const char *const types[] = FIB_PIXEL_TYPE_WORDS;
    FibStoredSource *source = g_atomic_rc_box_new0 (FibStoredSource);
    FibSource *about = &source->about;
    g_autofree char *uri = dup_optional_text (reader, object, "original");
    g_autoptr (GList) warnings = get_list (reader, object, "warnings");

    source->type = get_word (reader, object, "type", types);
    source->width = get_whole (reader, object, "width", 1, FIB_IMAGE_MOST_SIDE);
    source->height = get_whole (reader, object, "height", 1,
                                MIN (FIB_IMAGE_MOST_SIDE, FIB_IMAGE_MOST_PIXELS / source->width));
    source->grey = take_part (reader, object, "grey");
    about->name = g_strdup (get_text (reader, object, "name"));
    about->path = uri ? g_filename_from_uri (uri, NULL, NULL) : NULL;
    about->sha256 = dup_optional_text (reader, object, "sha256");
    about->bit_depth = get_whole (reader, object, "bit_depth", 1, 64);
    about->pages = get_whole (reader, object, "pages", 1, G_MAXINT);
    about->page = get_whole (reader, object, "page", 1, about->pages);
    about->info_bar_rows = get_whole (reader, object, "info_bar_rows", 0, source->height - 1);
    about->pixel_size_um = get_pixel_size (reader, object);
    about->pixel_size_source = dup_optional_text (reader, object, "pixel_size_source");
    about->warnings = g_ptr_array_new_with_free_func (g_free);
    for (const GList *warning = warnings; warning; warning = warning->next)
        g_ptr_array_add (about->warnings, g_strdup (as_text (reader, warning->data, "warnings")));
    if (about->pixel_size_um > 0 && !about->pixel_size_source)
        about->pixel_size_source = g_strdup (N_ ("the project"));
    if (about->pages > 1 && !about->path)
        fail (reader, "original");
    return source;
}

static FibRect
read_region (Reader *reader, JsonObject *object, FibRect image)
{
    FibRect region = { 0 };

    region.x = get_whole (reader, object, "x", 0, image.width - 1);
    region.y = get_whole (reader, object, "y", 0, image.height - 1);
    region.width = get_whole (reader, object, "width", 1, image.width - region.x);
    region.height = get_whole (reader, object, "height", 1, image.height - region.y);
    return region;
}

static FibStoredMask *
read_mask (Reader *reader, JsonObject *object)
{
    FibStoredMask *mask = g_atomic_rc_box_new0 (FibStoredMask);

    mask->about.name = g_strdup (get_text (reader, object, "name"));
    mask->about.binary = get_word (reader, object, "kind", (const char *[]){ "labels", "binary", NULL });
    mask->classes = take_part (reader, object, "classes");
    return mask;
}

static FibStoredCheckpoint *
read_checkpoint (Reader *reader, JsonObject *object, const FibStoredImage *image, FibRect whole)
{
    FibStoredCheckpoint *checkpoint = g_atomic_rc_box_new0 (FibStoredCheckpoint);

    checkpoint->findings = take_record (reader, object, "findings");
    checkpoint->ids = take_part (reader, object, "ids");
    checkpoint->pinned = take_part (reader, object, "pinned");
    checkpoint->about.result = fib_stored_image_empty_result (image);
    if (!reader->failure)
        fib_findings_unpack (checkpoint->findings, whole, &reader->budget, &checkpoint->about,
                             &reader->failure);
    return checkpoint;
}

static FibStoredImage *
read_image (Reader *reader, JsonObject *object)
{
    static const char *const origins[] = FIB_SCALE_ORIGIN_WORDS;
    FibStoredImage *image = g_atomic_rc_box_new0 (FibStoredImage);

    image->source = read_source (reader, get_object (reader, object, "source"));

    FibRect whole = { 0, 0, image->source->width, image->source->height };
    image->pixel_size_um = get_pixel_size (reader, object);
    image->scale_origin = get_word (reader, object, "scale_origin", origins);
    if (image->scale_origin == FIB_SCALE_FROM_FILE && image->pixel_size_um > 0 &&
        !image->source->about.pixel_size_source)
        fail (reader, "scale_origin");
    image->region = read_region (reader, get_object (reader, object, "region"), whole);
    if (!reader->failure)
        fib_recipe_from_json (member (object, "parameters"), &image->recipe, &reader->failure);
    if (member (object, "mask"))
        image->mask = read_mask (reader, get_object (reader, object, "mask"));
    if (member (object, "edits"))
        image->packed_edits = take_record (reader, object, "edits");
    if (image->packed_edits && !reader->failure)
        fib_edits_unpack (image->packed_edits, whole, &reader->budget, &image->edits, &reader->failure);
    if (member (object, "checkpoint"))
        image->checkpoint = read_checkpoint (reader, get_object (reader, object, "checkpoint"), image, whole);
    if (reader->failure && *image->source->about.name)
        g_prefix_error (&reader->failure, "%s: ", image->source->about.name);
    return image;
}

static void
read_sample (Reader *reader, JsonObject *object, FibProjectSample *sample, GCancellable *cancellable)
{
    g_autoptr (GList) images = get_list (reader, object, "images");

    for (FibSampleField field = 0; field < FIB_SAMPLE_FIELD_COUNT; field++)
        if (member (object, fib_sample_field_key (field)))
            fib_sample_info_set (&sample->info, field,
                                 get_text (reader, object, fib_sample_field_key (field)));
    for (const GList *image = images; image && !reader->failure; image = image->next) {
        if (++reader->images > FIB_PROJECT_MOST_IMAGES)
            g_set_error (&reader->failure, FIB_ERROR, FIB_ERROR_LIMIT, _ ("It has more than %d images"),
                         FIB_PROJECT_MOST_IMAGES);
        else if (!g_cancellable_set_error_if_cancelled (cancellable, &reader->failure))
            g_ptr_array_add (sample->images, read_image (reader, as_object (reader, image->data, "images")));
    }
}

static void
read_heading (Reader *reader, JsonObject *root)
{
    get_word (reader, root, "format", (const char *[]){ FIB_PROJECT_FORMAT, NULL });

    int version = get_whole (reader, root, "version", 1, G_MAXINT);
    if (!reader->failure && version > FIB_PROJECT_VERSION)
        g_set_error (&reader->failure, FIB_ERROR, FIB_ERROR_FILE,
                     _ ("The project is of version %d, which needs a newer Fibresect"), version);
}

FibProject *
fib_manifest_read (GBytes *text, GHashTable *parts, GCancellable *cancellable, GError **error)
{
    g_autoptr (JsonObject) root =
        fib_json_parse (g_bytes_get_data (text, NULL), g_bytes_get_size (text), error);
    Reader reader = { parts, RECORD_ALLOWANCE };

    if (!root) {
        g_prefix_error (error, "%s: ", FIB_MANIFEST_NAME);
        return NULL;
    }
    read_heading (&reader, root);

    g_autoptr (FibProject) project = fib_project_new ();
    g_autoptr (GList) samples = get_list (&reader, root, "samples");
    for (const GList *sample = samples; sample && !reader.failure; sample = sample->next)
        read_sample (&reader, as_object (&reader, sample->data, "samples"),
                     fib_project_add_sample (project, ""), cancellable);
    if (!reader.failure)
        return g_steal_pointer (&project);
    g_propagate_error (error, reader.failure);
    return NULL;
}
