#include "base/error.h"
#include "base/number.h"
#include "cli/command.h"
#include "report/statistics.h"
#include "study/batch.h"
#include "study/inputs.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
    char *out, *pixel_size, *preset, *polarity, *sample;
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
            { "preset", 0, 0, G_OPTION_ARG_STRING, &options->preset, N_("The kind of specimen"), "pulp|packed|solid" },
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
report_image (const FibResult *result, const GError *failure, gpointer data)
{
    if (failure) {
        g_printerr ("%s\n", failure->message);
        return;
    }

    FibCounts counts = fib_count_objects ((FibResult *const *) &result, 1);
    g_printerr (ngettext ("%s: %u fibre, %u to review", "%s: %u fibres, %u to review", counts.included),
                result->image, counts.included, counts.doubtful);
    g_printerr (result->pixel_size_um > 0 ? "\n" : _("; measured in pixels, as it has no pixel size\n"));
}

gboolean
fib_command_analyse (int argc, char **argv, GError **error)
{
    g_auto (Options) options = { 0 };
    g_auto (GStrv) arguments = parse_options (argc, argv, &options, error);
    FibBatch batch = { .folder = options.out, .overlays = !options.no_overlay, .report = report_image };

    if (!arguments || !read_recipe (&options, &batch.recipe, error) ||
        !read_pixel_size (options.pixel_size, &batch.pixel_size_um, error))
        return FALSE;
    if (!arguments[0])
        return fib_command_misused (error, _("analyse needs an image or a folder"));
    if (!options.out || !*options.out)
        return fib_command_misused (error, _("analyse needs --out DIR"));

    g_autoptr (GPtrArray) paths = fib_inputs_list ((const char *const *) arguments, error);
    if (!paths)
        return FALSE;

    g_autofree char *name = fib_inputs_sample_name ((const char *const *) arguments);
    batch.paths = paths;
    batch.sample = options.sample ? options.sample : name;
    g_autoptr (GPtrArray) results = fib_batch_run (&batch, error);
    if (!results)
        return FALSE;
    if (results->len < paths->len)
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                     ngettext ("%u of %u image failed", "%u of %u images failed", paths->len),
                     paths->len - results->len, paths->len);
    return results->len == paths->len;
}
