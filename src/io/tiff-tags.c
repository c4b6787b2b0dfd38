#include "io/tiff-tags.h"

#include "base/length.h"
#include "io/tiff-handle.h"
#include "io/vendor/text.h"

#include <string.h>

/* DigitalMicrograph's, for x; those for y follow them. */
#define DM_UNIT_TAG 65003
#define DM_SCALE_TAG 65009

static const struct {
    guint32 tag;
    gboolean has_scale; /* always, unless it is damaged */
} private_tags[] = {
    { 34682, TRUE },  /* FEI */
    { 34680, FALSE }, /* older FEI */
    { 34683, FALSE }, /* Phenom, and further XML of FEI's */
    { 34118, TRUE },  /* Zeiss */
    { 34119, FALSE }, /* the same in UTF-16 */
    { 50431, TRUE },  /* Tescan */
    { 40092, FALSE }, /* the comment of Windows, which Hitachi uses */
};

/* libtiff describes a tag that it does not know as a counted array. TIFF_NOTYPE if it is absent. */
static TIFFDataType
get_private_tag (TIFF *tiff, guint32 tag, void **values, guint32 *count)
{
    const TIFFField *field = TIFFFindField (tiff, tag, TIFF_ANY);

    *values = NULL;
    *count = 0;
    if (!field || !TIFFFieldPassCount (field) || TIFFFieldReadCount (field) != TIFF_VARIABLE2 ||
        !TIFFGetField (tiff, tag, count, values) || !*values)
        return TIFF_NOTYPE;
    return TIFFFieldDataType (field);
}

static gboolean
add_private_tag (TIFF *tiff, guint32 tag, FibMetadata *metadata)
{
    guint32 count = 0;
    void *bytes = NULL;
    TIFFDataType type = get_private_tag (tiff, tag, &bytes, &count);

    if (type != TIFF_NOTYPE && TIFFDataWidth (type) == 1)
        fib_metadata_add (metadata, bytes, count);
    return type != TIFF_NOTYPE;
}

/* FALSE if the axis is not calibrated. Other programs use the same tags for other types. */
static gboolean
read_dm_axis (TIFF *tiff, guint32 axis, double *pixel_um)
{
    guint32 letters = 0, numbers = 0;
    void *unit = NULL, *scale = NULL;

    if (get_private_tag (tiff, DM_UNIT_TAG + axis, &unit, &letters) != TIFF_ASCII ||
        get_private_tag (tiff, DM_SCALE_TAG + axis, &scale, &numbers) != TIFF_DOUBLE || numbers != 1)
        return FALSE;

    g_autofree char *line = g_strdup_printf ("unit=%.*s", (int) MIN (letters, G_MAXINT), (const char *) unit);
    g_autofree char *text = fib_text_decode ((const guint8 *) line, strlen (line));
    g_autofree char *name = fib_text_value (text, "unit");
    *pixel_um = *(const double *) scale * fib_length_unit_um (name);
    return *name != '\0';
}

static void
read_dm_tags (TIFF *tiff, FibMetadata *metadata)
{
    FibClaim claim = { N_ ("DigitalMicrograph metadata") };

    if (!read_dm_axis (tiff, 0, &claim.pixel_width_um))
        return;
    read_dm_axis (tiff, 1, &claim.pixel_height_um);
    metadata->tagged = claim;
}

static void
read_resolution (TIFF *tiff, FibFrame *frame)
{
    guint16 unit = RESUNIT_NONE;
    float resolution = 0;

    if (TIFFGetField (tiff, TIFFTAG_XRESOLUTION, &resolution))
        frame->x_resolution = resolution;
    if (TIFFGetField (tiff, TIFFTAG_YRESOLUTION, &resolution))
        frame->y_resolution = resolution;
    if (TIFFGetField (tiff, TIFFTAG_RESOLUTIONUNIT, &unit))
        frame->resolution_unit_um = fib_length_unit_um (unit == RESUNIT_INCH         ? "inch"
                                                        : unit == RESUNIT_CENTIMETER ? "cm"
                                                                                     : "");
}

void
fib_tiff_tags_read (TIFF *tiff, FibMetadata *metadata)
{
    const char *description = fib_tiff_description (tiff);

    /* First, because a person may have corrected the instrument's scale in ImageJ. */
    if (description)
        fib_metadata_add (metadata, description, strlen (description));
    for (gsize i = 0; i < G_N_ELEMENTS (private_tags); i++)
        if (add_private_tag (tiff, private_tags[i].tag, metadata) && private_tags[i].has_scale)
            metadata->expected = TRUE;
    read_dm_tags (tiff, metadata);
    read_resolution (tiff, &metadata->frame);
}
