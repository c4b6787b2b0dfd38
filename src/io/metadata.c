#include "io/metadata.h"

#include "io/vendor/text.h"
#include "io/vendor/vendors.h"
#include "model/document.h"

#include <glib/gi18n.h>

/* Sides that differ by less than this share count as equal; their mean then errs by a quarter of a per cent.
 */
#define MOST_ASPECT_ERROR 0.005

/* A bar that is seen in the pixels is as high as the metadata says, to well within this share. */
#define MOST_BAR_ERROR 0.15

/* Bars take up to a fifth of an image. More than this share means that the metadata is another image's. */
#define MOST_BAR_SHARE 0.5

static const FibVendorReader readers[] = {
    fib_imagej_read, fib_ome_read,    fib_phenom_read,  fib_fei_read,
    fib_zeiss_read,  fib_tescan_read, fib_hitachi_read, fib_jeol_read,
};

FibMetadata
fib_metadata_new (void)
{
    return (FibMetadata){ g_ptr_array_new_with_free_func (g_free), g_ptr_array_new_with_free_func (g_free) };
}

void
fib_metadata_clear (FibMetadata *metadata)
{
    g_clear_pointer (&metadata->texts, g_ptr_array_unref);
    g_clear_pointer (&metadata->warnings, g_ptr_array_unref);
}

void
fib_metadata_add (FibMetadata *metadata, const void *bytes, gsize size)
{
    if (size <= FIB_METADATA_MOST_BYTES)
        g_ptr_array_add (metadata->texts, fib_text_decode (bytes, size));
    else
        g_ptr_array_add (metadata->warnings, g_strdup_printf (_ ("Metadata of more than %d MiB is not read"),
                                                              (int) (FIB_METADATA_MOST_BYTES >> 20)));
}

static gboolean
read_claim (const char *text, const FibFrame *frame, FibClaim *claim)
{
    for (gsize i = 0; i < G_N_ELEMENTS (readers); i++) {
        *claim = (FibClaim){ 0 };
        if (readers[i](text, frame, claim))
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_for_another_size (const FibClaim *claim, const FibFrame *frame)
{
    return claim->width > 0 && claim->width != frame->width;
}

/* Converters carry a file's dots per inch over as if they were a calibration. */
static gboolean
is_print_resolution (double pixel_um)
{
    static const double usual_dpi[] = { 72, 96, 150, 300, 600 };
    const double um_per_inch = 25400, rounding = 2e-5;

    for (gsize i = 0; i < G_N_ELEMENTS (usual_dpi); i++)
        if (fabs (pixel_um * usual_dpi[i] / um_per_inch - 1) < rounding)
            return TRUE;
    return FALSE;
}

/* Why the claim's pixel size cannot be used, or NULL. */
static char *
find_objection (const FibClaim *claim, const FibFrame *frame)
{
    double wide = claim->pixel_width_um, high = claim->pixel_height_um;

    if (!(wide >= FIB_LEAST_PIXEL_SIZE_UM && wide <= FIB_MOST_PIXEL_SIZE_UM))
        return g_strdup_printf (_ ("No usable pixel size could be read from %s"), _ (claim->origin));
    if (is_for_another_size (claim, frame))
        return g_strdup_printf (
            _ ("The pixel size from %s is not used: it is for an image %d pixels wide, and "
               "this one has %d. It may have been resized or cropped"),
            _ (claim->origin), claim->width, frame->width);
    if (high > 0 && fabs (high / wide - 1) > MOST_ASPECT_ERROR)
        return g_strdup_printf (
            _ ("The pixel size from %s is not used: the pixels are not square (%g × %g µm), "
               "so shapes are distorted. Resample the image to square pixels"),
            _ (claim->origin), wide, high);
    if (is_print_resolution (wide))
        return g_strdup_printf (_ ("The pixel size from %s is not used: it is a print resolution"),
                                _ (claim->origin));
    return NULL;
}

static void
take_scale (const FibClaim *claim, int seen_rows, FibSource *source)
{
    double wide = claim->pixel_width_um, high = claim->pixel_height_um;
    int rows = claim->bar_rows;

    source->pixel_size_um =
        CLAMP (high > 0 ? (wide + high) / 2 : wide, FIB_LEAST_PIXEL_SIZE_UM, FIB_MOST_PIXEL_SIZE_UM);
    source->pixel_size_source = g_strdup (claim->origin);
    /* Where the text gives no width, only the bar can betray a resized image. */
    if (claim->width == 0 && rows > 0 && seen_rows > 0 && abs (seen_rows - rows) > MOST_BAR_ERROR * rows) {
        source->info_bar_rows = MAX (source->info_bar_rows, seen_rows);
        g_ptr_array_add (source->warnings,
                         g_strdup_printf (_ ("The pixel size from %s is wrong if the image was resized: its "
                                             "information bar should have %d rows, but seems to have %d"),
                                          _ (claim->origin), rows, seen_rows));
    }
}

static int
bar_rows_of (const FibClaim *claim, const FibFrame *frame)
{
    int rows = claim->picture_rows > 0 ? frame->height - claim->picture_rows : claim->bar_rows;
    return is_for_another_size (claim, frame) || rows < 0 || rows > MOST_BAR_SHARE * frame->height ? 0 : rows;
}

/* Takes the sentence over. A maker may write the same in two places. */
static void
warn_once (FibSource *source, char *sentence)
{
    if (g_ptr_array_find_with_equal_func (source->warnings, sentence, g_str_equal, NULL))
        g_free (sentence);
    else
        g_ptr_array_add (source->warnings, sentence);
}

void
fib_metadata_apply (const FibMetadata *metadata, FibSource *source)
{
    FibFrame frame = { source->grey->width, source->grey->height,   source->page,
                       source->pages,       metadata->x_resolution, metadata->y_resolution };
    int seen_rows = source->info_bar_rows;
    gboolean claimed = FALSE;

    source->info_bar_rows = 0;
    for (guint i = 0; i < metadata->warnings->len; i++)
        warn_once (source, g_strdup (metadata->warnings->pdata[i]));
    for (guint i = 0; i < metadata->texts->len; i++) {
        FibClaim claim;

        if (!read_claim (metadata->texts->pdata[i], &frame, &claim))
            continue;
        claimed = TRUE;
        if (source->info_bar_rows == 0)
            source->info_bar_rows = bar_rows_of (&claim, &frame);
        if (source->pixel_size_um > 0)
            continue;

        char *objection = find_objection (&claim, &frame);
        if (objection)
            warn_once (source, objection);
        else
            take_scale (&claim, seen_rows, source);
    }
    if (source->info_bar_rows == 0)
        source->info_bar_rows = seen_rows;
    if (metadata->expected && !claimed)
        warn_once (source, g_strdup (_ ("The instrument’s metadata is damaged, and gives no pixel size")));
}
