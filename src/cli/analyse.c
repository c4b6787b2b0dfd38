#include "base/error.h"
#include "base/number.h"
#include "cli/command.h"
#include "report/statistics.h"
#include "study/batch.h"
#include "study/inputs.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
    char *out, *pixel_size, *preset, *polarity, *sample, *page, *info_bar, *mask;
    GStrv settings;
    gboolean no_overlay;
} Options;

static void
clear_options (Options *options)
{
    g_free (options->out);
    g_free (options->pixel_size);
    g_free (options->preset);
    g_free (options->polarity);
    g_free (options->sample);
    g_free (options->page);
    g_free (options->info_bar);
    g_free (options->mask);
    g_strfreev (options->settings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

static char *
describe_parameters (void)
{
    GString *text = g_string_new (_("Parameters for --set, with their defaults:"));
    FibRecipe recipe = fib_recipe_default ();

    for (FibParam param = 0; param < FIB_PARAM_COUNT; param++) {
        g_autofree char *initial = fib_recipe_format (&recipe, param),
                        *values = fib_param_describe_values (param);
        g_string_append_printf (text, "\n  %s=%s (%s)\n      %s", fib_param_info (param)->key, initial,
                                values, _(fib_param_info (param)->help));
    }
    return g_string_free (text, FALSE);
}

static GStrv
parse_options (int argc, char **argv, Options *options, GError **error)
{
    g_autofree char *details = describe_parameters ();
    const GOptionEntry entries[] = {
        { "out", 0, 0, G_OPTION_ARG_FILENAME, &options->out,
          N_("The folder for the results; made if missing"), N_("DIR") },
          { "pixel-size", 0, 0, G_OPTION_ARG_STRING, &options->pixel_size,
            N_("Micrometres a pixel, in place of what the files say"), N_("UM") },
            { "page", 0, 0, G_OPTION_ARG_STRING, &options->page, N_("The page of each file, from 1"), "N" },
              { "info-bar", 0, 0, G_OPTION_ARG_STRING, &options->info_bar,
                N_("Rows to leave out at the bottom, in place of the bar that is found"), N_("ROWS") },
                { "mask", 0, 0, G_OPTION_ARG_FILENAME, &options->mask,
                  N_("A binary or label image to measure, in place of the walls that are found"),
                      N_("FILE") },
                  { "preset", 0, 0, G_OPTION_ARG_STRING, &options->preset,
                    N_("The kind of specimen"), "pulp|packed|solid" },
                    { "polarity", 0, 0, G_OPTION_ARG_STRING, &options->polarity,
                      N_("Whether walls are bright or dark"), "auto|bright|dark" },
                      { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->settings,
                        N_("Set a parameter; may be repeated"), N_("KEY=VALUE") },
                        { "sample", 0, 0, G_OPTION_ARG_STRING, &options->sample,
                          N_("The sample’s name"), N_("NAME") },
                          { "no-overlay", 0, 0, G_OPTION_ARG_NONE, &options->no_overlay,
                            N_("Write no overlay pictures"), NULL },
                            G_OPTION_ENTRY_NULL,
                         };

    return fib_command_parse (
        argc, argv, entries,
        (FibCommandHelp){ _("(IMAGE | FOLDER)… --out DIR"),
                             _("Finds and measures the fibres in sections."), details },
                          error);
}

static gboolean
read_recipe (const Options *options, FibRecipe *recipe, GError **error)
{
    *recipe = fib_recipe_default ();
    if (options->preset && !fib_recipe_parse (recipe, "preset", options->preset, error)) {
        g_prefix_error (error, "--preset: ");
        return FALSE;
    }
    if (options->polarity && !fib_recipe_parse (recipe, "polarity", options->polarity, error)) {
        g_prefix_error (error, "--polarity: ");
        return FALSE;
    }
    for (char **setting = options->settings; setting && *setting; setting++) {
        g_auto (GStrv) pair = g_strsplit (*setting, "=", 2);
        if (g_strv_length (pair) < 2)
            return fib_command_misused (error, _("--set takes KEY=VALUE, not “%s”"), *setting);
        if (!fib_recipe_parse (recipe, g_strstrip (pair[0]), g_strstrip (pair[1]), error)) {
            g_prefix_error (error, "--set: ");
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean
read_pixel_size (const char *text, double *size_um, GError **error)
{
    if (!text || (fib_number_parse (text, size_um) && *size_um >= FIB_LEAST_PIXEL_SIZE_UM &&
                  *size_um <= FIB_MOST_PIXEL_SIZE_UM))
        return TRUE;
    return fib_command_misused (error, _("--pixel-size takes micrometres, from %g to %g, not “%s”"),
                                          FIB_LEAST_PIXEL_SIZE_UM, FIB_MOST_PIXEL_SIZE_UM, text);
}

static void
report_image (const FibSource *source, const FibResult *result, const GError *failure, gpointer failures)
{
    if (source)
        fib_command_print_warnings (source);
    if (failure) {
        g_ptr_array_add (failures, g_strdup (failure->message));
        return;
    }

    FibCounts counts = fib_count_objects ((FibResult *const *) &result, 1);
    g_printerr (ngettext ("%s: %u fibre, %u to review", "%s: %u fibres, %u to review", counts.included),
                result->image, counts.included, counts.doubtful);
    g_printerr (result->pixel_size_um > 0 ? "\n" : _("; measured in pixels, as it has no pixel size\n"));
}

static GPtrArray *
list_images (GStrv arguments, const char *mask, GPtrArray *failures)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

    for (char **argument = arguments; *argument; argument++) {
        g_autoptr (GError) failure = NULL;
        GPtrArray *found = fib_inputs_list ((const char *[]){ *argument, NULL }, &failure);

        if (found)
            g_ptr_array_extend_and_steal (paths, found);
        else
            g_ptr_array_add (failures, g_strdup (failure->message));
    }
    fib_inputs_drop_repeats (paths);
    /* A mask may lie in the folder of its image. */
    for (guint i = paths->len; i-- > 0 && paths->len > 1;)
        if (fib_inputs_same_file (paths->pdata[i], mask))
            g_ptr_array_remove_index (paths, i);
    return paths;
}

/* At the end, where a long batch does not scroll them away. */
static gboolean
list_failures (const GPtrArray *failures, guint successes, GError **error)
{
    guint count = failures->len + successes;

    if (failures->len == 0)
        return TRUE;

    g_autoptr (GString) text = g_string_new (NULL);
    if (count > 1)
        g_string_printf (text, ngettext ("%u of %u input failed:", "%u of %u inputs failed:", count),
                         failures->len, count);
    for (guint i = 0; i < failures->len; i++)
        g_string_append_printf (text, "%s%s", count > 1 ? "\n  " : "", (const char *) failures->pdata[i]);
    g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, text->str);
    return FALSE;
}

gboolean
fib_command_analyse (int argc, char **argv, GError **error)
{
    g_auto (Options) options = { 0 };
    g_auto (GStrv) arguments = parse_options (argc, argv, &options, error);
    g_autoptr (GPtrArray) failures = g_ptr_array_new_with_free_func (g_free);
    FibBatch batch = { .folder = options.out,
                       .info_bar_rows = -1,
                       .mask = options.mask,
                       .overlays = !options.no_overlay,
                       .report = report_image,
                       .data = failures };

    if (!arguments || !read_recipe (&options, &batch.recipe, error) ||
        !read_pixel_size (options.pixel_size, &batch.pixel_size_um, error) ||
        !fib_command_parse_whole ("--page", options.page, 1, G_MAXINT, &batch.page, error) ||
        !fib_command_parse_whole ("--info-bar", options.info_bar, 0, G_MAXINT, &batch.info_bar_rows, error))
        return FALSE;
    if (!arguments[0])
        return fib_command_misused (error, _("analyse needs an image or a folder"));
    if (!options.out || !*options.out)
        return fib_command_misused (error, _("analyse needs --out DIR"));

    g_autoptr (GPtrArray) paths = list_images (arguments, options.mask, failures);
    if (paths->len == 0)
        return list_failures (failures, 0, error);
    if (options.mask && paths->len > 1)
        return fib_command_misused (error, _("--mask belongs to one image, but %u are named"), paths->len);

    g_autofree char *name = fib_inputs_sample_name ((const char *const *) arguments);
    batch.paths = paths;
    batch.sample = options.sample ? options.sample : name;
    g_autoptr (GPtrArray) results = fib_batch_run (&batch, error);
    return results && list_failures (failures, results->len, error);
}
