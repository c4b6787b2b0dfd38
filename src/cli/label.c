/* fibresect-cli label: the label operator on an image, a batch or a volume. */

#include "base/heap.h"
#include "base/replace.h"
#include "cli/command.h"
#include "cli/label-job.h"
#include "io/tiff-writer.h"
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

/* Absent, an option has this value. It lies below those of any file. */
#define NO_VALUE G_MININT64

/* The options that are in the file's own values. */
typedef struct {
    gint64 background, min_threshold, max_threshold;
} Values;

static gboolean
parse_connectivity (const char *text, int *connectivity, GError **error)
{
    static const char *const known[] = { "4", "8", "6", "26", NULL };

    if (!text || !g_strv_contains (known, text))
        return fib_command_misused (error,
                                    _ ("Give --connectivity 4 or 8 for images, or 6 or 26 for a volume"));
    *connectivity = (int) g_ascii_strtoll (text, NULL, 10);
    return TRUE;
}

static gboolean
parse_value (const char *option, const char *text, gint64 *value, GError **error)
{
    *value = NO_VALUE;
    if (text && !g_ascii_string_to_signed (text, 10, G_MININT32, G_MAXUINT32, value, NULL))
        return fib_command_misused (error, _ ("%s takes a whole number from %d to %u, not “%s”"), option,
                                    G_MININT32, G_MAXUINT32, text);
    return TRUE;
}

static gboolean
parse_settings (const Arguments *arguments, FibLabelOperator *settings, Values *values, GError **error)
{
    int min_size = 0;

    if (!parse_connectivity (arguments->connectivity, &settings->labelling.connectivity, error) ||
        !parse_value ("--background", arguments->background, &values->background, error) ||
        !parse_value ("--min-threshold", arguments->min_threshold, &values->min_threshold, error) ||
        !parse_value ("--max-threshold", arguments->max_threshold, &values->max_threshold, error) ||
        !fib_command_parse_whole ("--min-size", arguments->min_size, 0, G_MAXINT, &min_size, error))
        return FALSE;
    if (arguments->max_threshold && values->min_threshold > values->max_threshold)
        return fib_command_misused (error, _ ("--min-threshold is above --max-threshold"));

    settings->thresholded = arguments->min_threshold || arguments->max_threshold;
    settings->min_size = min_size;
    if (settings->thresholded && arguments->background && values->background != 0 && values->background != 1)
        return fib_command_misused (
            error, _ ("A threshold leaves the values 0 and 1, so --background takes one of them"));
    return TRUE;
}

/* A plane holds the file's values less the least that it could have. */
static gboolean
fit_to_file (Values values, const FibStack *image, FibLabelOperator *settings, GError **error)
{
    gint64 low = MAX (values.min_threshold, image->least);
    gint64 high = values.max_threshold == NO_VALUE ? image->most : MIN (values.max_threshold, image->most);

    /* Thresholds beyond the file's range let nothing through. */
    settings->min_threshold = low <= high ? (guint32) (low - image->least) : 1;
    settings->max_threshold = low <= high ? (guint32) (high - image->least) : 0;

    if (values.background == NO_VALUE)
        settings->labelling.background = FIB_NO_BACKGROUND;
    else if (settings->thresholded)
        settings->labelling.background = values.background;
    else if (values.background >= image->least && values.background <= image->most)
        settings->labelling.background = values.background - image->least;
    else
        return fib_command_misused (error, _ ("--background takes a value that %s can hold, from %d to %u"),
                                    image->name, (int) image->least, (guint) image->most);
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

static FibStack *
open_stack (const char *path, FibStackValues values, GError **error)
{
    FibStack *stack = fib_stack_open (path, values, error);

    for (guint i = 0; stack && i < stack->warnings->len; i++)
        g_printerr (_ ("%s: Warning: %s\n"), stack->name, (const char *) stack->warnings->pdata[i]);
    return stack;
}

static gboolean
label_file (const char *path, FibLabelOperator settings, Values values, const Arguments *arguments,
            GError **error)
{
    g_autoptr (FibStack) image = open_stack (path, FIB_STACK_WHOLE, error);
    if (!image || !fit_to_file (values, image, &settings, error))
        return FALSE;

    g_autoptr (FibStack) mask =
        arguments->keep_mask ? open_stack (arguments->keep_mask, FIB_STACK_ANY, error) : NULL;
    if (arguments->keep_mask && !mask)
        return FALSE;

    /* A script that names no axes has its slices saved as channels or as times. */
    if (image->pages > 1 && image->axes.sizes[FIB_AXIS_SLICE] == 1 &&
        (settings.labelling.connectivity == 6 || settings.labelling.connectivity == 26))
        g_printerr (
            _ ("%s: Warning: %s\n"), image->name,
            _ ("Its pages are channels or time points and not slices, so each is labelled by itself"));

    FibLabelJob job = { image, mask, arguments->out, arguments->stats, settings, arguments->fast };
    guint64 regions = 0;
    if (!fib_label_job_run (&job, &regions, error))
        return FALSE;
    g_print (ngettext ("%llu region\n", "%llu regions\n", regions), (unsigned long long) regions);
    return TRUE;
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
          N_("Label each page by itself (4, 8), or all as a volume (6, 26)"), "4|8|6|26" },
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
        { "fast", 0, 0, G_OPTION_ARG_NONE, &arguments->fast,
          N_("Allow labels that are not consecutive"), NULL },
        G_OPTION_ENTRY_NULL,
    };
    FibCommandHelp help = {
        _("IMAGE --out FILE --connectivity 4|8|6|26"),
        _("Numbers the connected regions of equal value, from 1 in raster order.\n"
          "With 4 and 6, pixels join across their sides; with 8 and 26, wherever they meet."),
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
    FibLabelOperator settings = { 0 };
    Values values = { 0 };

    fib_heap_suit_images ();
    return operands && check_paths (operands, &arguments, error) &&
           parse_settings (&arguments, &settings, &values, error) &&
           fib_replace_check (arguments.out, fib_tiff_is_own, NULL, error) &&
           label_file (operands[0], settings, values, &arguments, error);
}
