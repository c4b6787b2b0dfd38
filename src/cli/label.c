/* fibresect-cli label: the label operator on one image. */

#include "base/atomic-file.h"
#include "base/error.h"
#include "cli/command.h"
#include "io/image-file.h"
#include "io/tiff-writer.h"
#include "ops/label/operator.h"
#include "study/inputs.h"

#include <glib/gi18n.h>

/* The options as they were typed; NULL where absent. */
typedef struct {
    char *out, *stats, *keep_mask;
    char *connectivity, *background, *min_threshold, *max_threshold, *min_size;
    gboolean fast;
} Arguments;

static void
arguments_clear (Arguments *arguments)
{
    g_free (arguments->out);
    g_free (arguments->stats);
    g_free (arguments->keep_mask);
    g_free (arguments->connectivity);
    g_free (arguments->background);
    g_free (arguments->min_threshold);
    g_free (arguments->max_threshold);
    g_free (arguments->min_size);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arguments, arguments_clear)

static gboolean
parse_connectivity (const char *text, int *connectivity, GError **error)
{
    if (g_strcmp0 (text, "6") == 0 || g_strcmp0 (text, "26") == 0)
        return fib_command_misused (
            error, _ ("--connectivity %s is for volumes, which are not supported; use 4 or 8"), text);
    if (g_strcmp0 (text, "4") != 0 && g_strcmp0 (text, "8") != 0)
        return fib_command_misused (error, _ ("Give --connectivity 4 or --connectivity 8"));
    *connectivity = g_ascii_digit_value (text[0]);
    return TRUE;
}

static gboolean
parse_settings (const Arguments *arguments, FibLabelOperator *settings, GError **error)
{
    int min_size = 0;

    *settings = (FibLabelOperator){
        .labelling.background = FIB_NO_BACKGROUND,
        .thresholded = arguments->min_threshold || arguments->max_threshold,
        .max_threshold = G_MAXUINT16,
    };
    if (arguments->fast)
        return fib_command_misused (error, _ ("--fast is not supported; labels always count from 1"));
    if (!parse_connectivity (arguments->connectivity, &settings->labelling.connectivity, error) ||
        !fib_command_parse_whole ("--background", arguments->background, 0, G_MAXUINT16,
                                  &settings->labelling.background, error) ||
        !fib_command_parse_whole ("--min-threshold", arguments->min_threshold, 0, G_MAXUINT16,
                                  &settings->min_threshold, error) ||
        !fib_command_parse_whole ("--max-threshold", arguments->max_threshold, 0, G_MAXUINT16,
                                  &settings->max_threshold, error) ||
        !fib_command_parse_whole ("--min-size", arguments->min_size, 0, G_MAXINT, &min_size, error))
        return FALSE;
    if (settings->min_threshold > settings->max_threshold)
        return fib_command_misused (error, _ ("--min-threshold is above --max-threshold"));
    settings->min_size = min_size;
    return TRUE;
}

static gboolean
check_paths (GStrv operands, const Arguments *arguments, GError **error)
{
    if (g_strv_length (operands) != 1)
        return fib_command_misused (error, _ ("Name one image to label"));
    if (!arguments->out || !*arguments->out)
        return fib_command_misused (error, _ ("Name the file to write with --out"));
    if (fib_inputs_same_file (arguments->out, operands[0]) ||
        fib_inputs_same_file (arguments->out, arguments->keep_mask))
        return fib_command_misused (error, _ ("%s would overwrite another of the files named"), "--out");
    if (fib_inputs_same_file (arguments->stats, operands[0]) ||
        fib_inputs_same_file (arguments->stats, arguments->keep_mask) ||
        fib_inputs_same_file (arguments->stats, arguments->out))
        return fib_command_misused (error, _ ("%s would overwrite another of the files named"), "--stats");
    return TRUE;
}

static gboolean
refuse (const FibSource *source, const char *cause, GError **error)
{
    g_set_error (error, FIB_ERROR, FIB_ERROR_LIMIT, "%s: %s", source->name, cause);
    return FALSE;
}

static gboolean
check_sources (const FibSource *image, const FibSource *mask, GError **error)
{
    const char *pages = _ ("The file has several pages; only a single image can be labelled");

    if (image->pages > 1)
        return refuse (image, pages, error);
    if (image->grey->type != FIB_PIXEL_U8 && image->grey->type != FIB_PIXEL_U16)
        return refuse (image, _ ("Only whole numbers of up to 16 bits can be labelled"), error);
    if (mask && mask->pages > 1)
        return refuse (mask, pages, error);
    if (mask && !fib_rect_equal (fib_plane_rect (mask->grey), fib_plane_rect (image->grey)))
        return refuse (mask, _ ("The mask is not the same size as the image"), error);
    return TRUE;
}

static GString *
format_statistics (const FibLabelResult *result)
{
    GString *csv = g_string_new ("label,left,top,width,height,size,mark\n");

    for (guint i = 0; i < result->labelling->count; i++) {
        const FibRegion *region = &result->labelling->regions[i];
        g_string_append_printf (csv, "%u,%d,%d,%d,%d,%u,%d\n", i + 1, region->box.x, region->box.y,
                                region->box.width, region->box.height, region->size, (int) result->marks[i]);
    }
    return csv;
}

static gboolean
write_statistics (const char *path, const FibLabelResult *result, GError **error)
{
    g_autoptr (GString) csv = format_statistics (result);
    return fib_atomic_write (path, csv->str, csv->len, error);
}

static gboolean
label_source (const FibSource *image, const FibSource *mask, FibLabelOperator settings,
              const Arguments *arguments, GError **error)
{
    g_autoptr (FibGpu) gpu = fib_gpu_new (error);
    if (!gpu)
        return FALSE;

    g_autoptr (FibImage) grey = fib_image_upload (gpu, FIB_IMAGE_GREY, image->grey);
    g_autoptr (FibImage) keep_mask = mask ? fib_image_upload (gpu, FIB_IMAGE_MASK, mask->grey) : NULL;
    settings.keep_mask = keep_mask;
    g_auto (FibLabelResult) result = fib_label_operator_run (gpu, grey, &settings);
    g_autoptr (FibPlane) labels = fib_gpu_failed (gpu) ? NULL : fib_image_download (gpu, result.labels);

    if (!fib_gpu_finish (gpu, error)) {
        g_prefix_error (error, "%s: ", image->name);
        return FALSE;
    }
    if (!fib_tiff_write (arguments->out, labels, error) ||
        (arguments->stats && !write_statistics (arguments->stats, &result, error)))
        return FALSE;

    guint count = result.labelling->count;
    g_print (ngettext ("%u region\n", "%u regions\n", count), count);
    return TRUE;
}

static gboolean
label_file (const char *path, FibLabelOperator settings, const Arguments *arguments, GError **error)
{
    g_autoptr (FibSource) image = fib_image_file_read (path, NULL, error);
    if (!image)
        return FALSE;

    g_autoptr (FibSource) mask =
        arguments->keep_mask ? fib_image_file_read (arguments->keep_mask, NULL, error) : NULL;
    if (arguments->keep_mask && !mask)
        return FALSE;
    return check_sources (image, mask, error) && label_source (image, mask, settings, arguments, error);
}

static GStrv
parse_arguments (int argc, char **argv, Arguments *arguments, GError **error)
{
    /* clang-format off */
    const GOptionEntry options[] = {
        { "out", 'o', 0, G_OPTION_ARG_FILENAME, (gpointer) &arguments->out,
          N_("The TIFF file of labels to write"), N_("FILE") },
        { "stats", 0, 0, G_OPTION_ARG_FILENAME, (gpointer) &arguments->stats,
          N_("The CSV file to write, with a row for each region"), N_("FILE") },
        { "connectivity", 0, 0, G_OPTION_ARG_STRING, (gpointer) &arguments->connectivity,
          N_("Join across edges (4), or corners too (8)"), "4|8" },
        { "background", 0, 0, G_OPTION_ARG_STRING, (gpointer) &arguments->background,
          N_("Leave the pixels of this value unlabelled"), "V" },
        { "min-threshold", 0, 0, G_OPTION_ARG_STRING, (gpointer) &arguments->min_threshold,
          N_("First make values below V 0, and the others 1"), "V" },
        { "max-threshold", 0, 0, G_OPTION_ARG_STRING, (gpointer) &arguments->max_threshold,
          N_("First make values above V 0, and the others 1"), "V" },
        { "min-size", 0, 0, G_OPTION_ARG_STRING, (gpointer) &arguments->min_size,
          N_("Remove the regions of fewer than N pixels"), "N" },
        { "keep-mask", 0, 0, G_OPTION_ARG_FILENAME, (gpointer) &arguments->keep_mask,
          N_("Keep the regions that reach into this mask"), N_("FILE") },
        { "fast", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &arguments->fast, NULL, NULL },
        G_OPTION_ENTRY_NULL,
    };
    FibCommandHelp help = {
        _("IMAGE --out FILE --connectivity 4|8"),
        _("Numbers the connected regions of equal value, from 1 in raster order."),
        _("Example:\n  fibresect-cli label mask.tif --out labels.tif --stats regions.csv \\\n"
          "      --connectivity 8 --background 0\n"),
    };
    /* clang-format on */

    return fib_command_parse (argc, argv, options, help, error);
}

gboolean
fib_command_label (int argc, char **argv, GError **error)
{
    g_auto (Arguments) arguments = { 0 };
    g_auto (GStrv) operands = parse_arguments (argc, argv, &arguments, error);
    FibLabelOperator settings;

    return operands && check_paths (operands, &arguments, error) &&
           parse_settings (&arguments, &settings, error) &&
           label_file (operands[0], settings, &arguments, error);
}
