#include "io/tiff-tags.h"

#include <string.h>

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

/* libtiff describes a tag that it does not know as a counted array. */
static gboolean
add_private_tag (TIFF *tiff, guint32 tag, FibMetadata *metadata)
{
    const TIFFField *field = TIFFFindField (tiff, tag, TIFF_ANY);
    guint32 count = 0;
    void *bytes = NULL;

    if (!field || !TIFFFieldPassCount (field) || TIFFFieldReadCount (field) != TIFF_VARIABLE2)
        return FALSE;
    if (TIFFDataWidth (TIFFFieldDataType (field)) == 1 && TIFFGetField (tiff, tag, &count, &bytes) && bytes)
        fib_metadata_add (metadata, bytes, count);
    return TRUE;
}

void
fib_tiff_tags_read (TIFF *tiff, FibMetadata *metadata)
{
    const char *description = NULL;
    float resolution = 0;

    /* First, because a person may have corrected the instrument's scale in ImageJ. */
    if (TIFFGetField (tiff, TIFFTAG_IMAGEDESCRIPTION, &description) && description)
        fib_metadata_add (metadata, description, strlen (description));
    for (gsize i = 0; i < G_N_ELEMENTS (private_tags); i++)
        if (add_private_tag (tiff, private_tags[i].tag, metadata) && private_tags[i].has_scale)
            metadata->expected = TRUE;
    if (TIFFGetField (tiff, TIFFTAG_XRESOLUTION, &resolution))
        metadata->x_resolution = resolution;
    if (TIFFGetField (tiff, TIFFTAG_YRESOLUTION, &resolution))
        metadata->y_resolution = resolution;
}
