#include "report/geojson.h"

#include "base/json.h"
#include "measure/measures.h"

/* With y down, the format's rule for which way rings run is the other way round on screen. Coordinates are
 * written by hand, as the library would give each seventeen digits. */
static void
append_ring (GString *text, const FibPath *ring, int way)
{
    char x[G_ASCII_DTOSTR_BUF_SIZE], y[G_ASCII_DTOSTR_BUF_SIZE];

    g_assert (ring->count > 0);
    for (int i = 0; i <= ring->count; i++) {
        FibPoint point = fib_path_at (ring, way * i);
        g_string_append_printf (text, "%c[%s,%s]", i ? ',' : '[',
                                g_ascii_formatd (x, sizeof x, "%.3f", point.x),
                                g_ascii_formatd (y, sizeof y, "%.3f", point.y));
    }
    g_string_append_c (text, ']');
}

static char *
properties_of (const FibFibre *fibre, const FibResult *result)
{
    g_autoptr (json_t) json = json_object ();

    fib_json_put_text (json, "image", result->image);
    fib_json_put_count (json, "id", fibre->id);
    fib_json_put_text (json, "class", fib_class_key (fibre->kind));
    fib_json_put_count (json, "included", !!fibre->included);
    fib_json_put_text (json, "note", fibre->marks.note);
    for (guint m = 0; m < fib_measure_count (); m++) {
        g_autofree char *column = fib_measure_column (fib_measure_at (m), result->pixel_size_um > 0);
        fib_json_put_number (json, column, fib_measure_value (fib_measure_at (m), fibre, result));
    }
    g_autoptr (GBytes) line = fib_json_print (json, FIB_JSON_COMPACT);
    return g_strndup (g_bytes_get_data (line, NULL), g_bytes_get_size (line) - 1);
}

GBytes *
fib_geojson_outlines (const FibResult *result)
{
    GString *text = g_string_new ("{\"type\":\"FeatureCollection\",\"features\":[");

    for (guint i = 0; i < result->fibres->len; i++) {
        const FibFibre *fibre = result->fibres->pdata[i];
        g_autofree char *properties = properties_of (fibre, result);

        g_string_append_printf (text,
                                "%s\n{\"type\":\"Feature\",\"properties\":%s,\"geometry\":{\"type\":"
                                "\"Polygon\",\"coordinates\":[",
                                i ? "," : "", properties);
        append_ring (text, fibre->outline, -1);
        if (fibre->lumen)
            append_ring (g_string_append_c (text, ','), fibre->lumen, 1);
        g_string_append (text, "]}}");
    }
    return g_string_free_to_bytes (g_string_append (text, "\n]}\n"));
}
