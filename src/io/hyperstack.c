#include "io/hyperstack.h"

#include "io/vendor/text.h"
#include "io/vendor/xml.h"

#include <string.h>

/* The letters of the axes, as OME names them, in ImageJ's order. */
#define AXES "CZT"

/* ImageJ shows no more channels together. A file with more and with no other axis comes from a script that
 * did not name its axes. */
#define MOST_LONE_CHANNELS 8

typedef struct {
    int sizes[FIB_AXIS_COUNT];
    char order[FIB_AXIS_COUNT + 1]; /* the fastest first */
    int images;
} Stated;

static char *
decode (const char *description)
{
    return description ? fib_text_decode ((const guint8 *) description, strlen (description)) : g_strdup ("");
}

int
fib_hyperstack_pages_stated (const char *description)
{
    g_autofree char *text = decode (description);
    return g_str_has_prefix (text, "ImageJ=") ? fib_text_count (text, "images") : 0;
}

static void
on_element (GMarkupParseContext *context, const char *element, const char **names, const char **values,
            gpointer data, GError **error)
{
    static const char *const sizes[] = { "SizeC", "SizeZ", "SizeT" };
    Stated *stated = data;
    const char *order = fib_xml_attribute (names, values, "DimensionOrder", "");

    if (!g_str_has_prefix (order, "XY"))
        return;
    stated->images++;
    g_strlcpy (stated->order, order + strlen ("XY"), sizeof stated->order);
    for (FibAxis axis = 0; axis < FIB_AXIS_COUNT; axis++)
        stated->sizes[axis] = fib_text_parse_count (fib_xml_attribute (names, values, sizes[axis], NULL));
}

static Stated
read_stated (const char *text, int samples)
{
    static const GMarkupParser parser = { .start_element = on_element };
    Stated stated = { .order = AXES };

    if (g_str_has_prefix (text, "ImageJ="))
        return (Stated){ { fib_text_count (text, "channels"), fib_text_count (text, "slices"),
                           fib_text_count (text, "frames") },
                         AXES,
                         1 };
    if (strstr (text, "OME"))
        fib_xml_scan (text, &parser, &stated);
    /* OME counts the colours within a page too. */
    stated.sizes[FIB_AXIS_CHANNEL] /= MAX (samples, 1);
    return stated;
}

FibHyperstack
fib_hyperstack_read (const char *description, int pages, int samples)
{
    g_autofree char *text = decode (description);
    Stated stated = read_stated (text, samples);
    FibHyperstack plain = { { 1, pages, 1 }, { 1, 1, pages } }, hyperstack = { 0 };
    gint64 stride = 1;

    for (int i = 0; i < FIB_AXIS_COUNT; i++) {
        const char *letter = stated.order[i] ? strchr (AXES, stated.order[i]) : NULL;
        if (!letter || hyperstack.sizes[letter - AXES] > 0 || stride > pages)
            return plain;

        FibAxis axis = letter - AXES;
        hyperstack.sizes[axis] = MAX (stated.sizes[axis], 1);
        hyperstack.strides[axis] = (int) stride;
        stride *= hyperstack.sizes[axis];
    }
    gboolean unnamed = hyperstack.sizes[FIB_AXIS_CHANNEL] == pages && pages > MOST_LONE_CHANNELS;
    return stated.images == 1 && stride == pages && !unnamed ? hyperstack : plain;
}
