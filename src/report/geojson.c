#include "report/geojson.h"

#include "base/json.h"
#include "measure/measures.h"
#include "model/palette.h"
#include "report/polygon.h"

/* With y down, the format's rule for which way rings run is the other way round on screen. */
static json_t *
rings_of (const GPtrArray *polygon)
{
    json_t *rings = json_array ();

    for (guint k = 0; k < polygon->len; k++) {
        const FibPath *ring = polygon->pdata[k];
        json_t *points = json_array ();

        g_assert (ring->count > 0);
        for (int i = 0; i <= ring->count; i++)
            json_array_append_new (points,
                                   json_pack ("[ff]", fib_path_at (ring, i).x, fib_path_at (ring, i).y));
        json_array_append_new (rings, points);
    }
    return rings;
}

static void
add_geometry (json_t *geometry, const FibFibre *fibre)
{
    g_autoptr (GPtrArray) polygons = fib_polygons_new (fibre->outline, fibre->lumen);
    g_autoptr (json_t) all = json_array ();

    for (guint i = 0; i < polygons->len; i++)
        json_array_append_new (all, rings_of (polygons->pdata[i]));
    fib_json_put_text (geometry, "type", polygons->len > 1 ? "MultiPolygon" : "Polygon");
    json_object_set (geometry, "coordinates", polygons->len > 1 ? all : json_array_get (all, 0));
}

/* QuPath reads these alone, and takes no null among the measurements. */
static void
add_for_qupath (json_t *properties, const FibFibre *fibre, json_t *measures)
{
    g_autofree char *name = g_strdup_printf ("%u", fibre->id);
    FibColour colour = fib_palette_class (fibre->kind);
    const char *column = NULL;
    json_t *value = NULL;

    fib_json_put_text (properties, "objectType", "annotation");
    fib_json_put_text (properties, "name", name);
    json_object_set_new (properties, "classification",
                         json_pack ("{ss s[iii]}", "name", fib_class_key (fibre->kind), "color",
                                    (int) lroundf (G_MAXUINT8 * colour.red),
                                    (int) lroundf (G_MAXUINT8 * colour.green),
                                    (int) lroundf (G_MAXUINT8 * colour.blue)));

    json_t *measurements = fib_json_put_object (properties, "measurements");
    fib_json_put_number (measurements, "included", !!fibre->included);
    json_object_foreach (measures, column, value)
        if (json_is_number (value))
            json_object_set (measurements, column, value);
}

static void
add_properties (json_t *properties, const FibFibre *fibre, const FibResult *result)
{
    g_autoptr (json_t) measures = json_object ();

    for (guint m = 0; m < fib_measure_count (); m++) {
        g_autofree char *column = fib_measure_column (fib_measure_at (m), result->pixel_size_um > 0);
        fib_json_put_number (measures, column, fib_measure_value (fib_measure_at (m), fibre, result));
    }
    fib_json_put_text (properties, "image", result->image);
    fib_json_put_count (properties, "id", fibre->id);
    fib_json_put_text (properties, "class", fib_class_key (fibre->kind));
    fib_json_put_count (properties, "included", !!fibre->included);
    fib_json_put_text (properties, "note", fibre->marks.note);
    json_object_update (properties, measures);
    add_for_qupath (properties, fibre, measures);
}

/* A feature at a time, as a mosaic's would not fit in memory as one tree. */
GBytes *
fib_geojson_outlines (const FibResult *result)
{
    GString *text = g_string_new ("{\"type\":\"FeatureCollection\",\"features\":[\n");

    for (guint i = 0; i < result->fibres->len; i++) {
        g_autoptr (json_t) feature = json_pack ("{ss}", "type", "Feature");

        add_properties (fib_json_put_object (feature, "properties"), result->fibres->pdata[i], result);
        add_geometry (fib_json_put_object (feature, "geometry"), result->fibres->pdata[i]);

        g_autoptr (GBytes) line = fib_json_print (feature, FIB_JSON_COMPACT);
        g_string_append (text, i > 0 ? "," : "");
        g_string_append_len (text, g_bytes_get_data (line, NULL), (gssize) g_bytes_get_size (line));
    }
    return g_string_free_to_bytes (g_string_append (text, "]}\n"));
}
