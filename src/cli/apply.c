/* fibresect-cli apply: pixel operations, one after another. */

#include "base/number.h"
#include "base/replace.h"
#include "cli/command.h"
#include "cli/work-image.h"
#include "io/image-file.h"
#include "io/tiff-writer.h"
#include "ops/filter/median.h"
#include "ops/filter/susan.h"
#include "ops/filter/threshold.h"
#include "ops/lines/sobel.h"
#include "ops/morphology/distance.h"
#include "ops/morphology/morphology.h"
#include "ops/morphology/skeleton.h"
#include "segment/grey/survey.h"
#include "study/inputs.h"

#include <glib/gi18n.h>
#include <string.h>

/* What may follow a step's colon. */
typedef struct {
    const char *placeholder;
    const char *expected;
    gboolean (*parse) (const char *text, double *value);
} Argument;

typedef struct {
    const char *name;
    const Argument *argument; /* or NULL */
    FibImage *(*run) (FibWorkImage *work, double argument);
    const char *summary;
} StepType;

typedef struct {
    const StepType *type;
    double argument;
} Step;

static gboolean
parse_shape (const char *text, double *value)
{
    static const char *const names[] = {
        [FIB_MEDIAN_CROSS] = "cross",
        [FIB_MEDIAN_3X3] = "3x3",
        [FIB_MEDIAN_5X5] = "5x5",
        [FIB_MEDIAN_ROUND] = "round",
    };

    for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
        if (g_str_equal (text, names[i])) {
            *value = (double) i;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
parse_positive (const char *text, double *value)
{
    return fib_number_parse (text, value) && *value > 0;
}

static gboolean
parse_count (const char *text, double *value)
{
    return fib_number_parse (text, value) && *value >= 0 && *value == floor (*value);
}

static const Argument shape = { "SHAPE", N_ ("cross, 3x3, 5x5 or round"), parse_shape };
static const Argument contrast = { "T", N_ ("a number above 0"), parse_positive };
static const Argument level = { "V", N_ ("a number"), fib_number_parse };
static const Argument rounds = { "N", N_ ("a whole number, 0 or more"), parse_count };

static FibImage *
run_median (FibWorkImage *work, double argument)
{
    return fib_median (work->gpu, fib_work_image_grey (work), (FibMedianShape) argument);
}

static FibImage *
run_susan (FibWorkImage *work, double argument)
{
    const FibImage *grey = fib_work_image_grey (work);
    return fib_susan (work->gpu, grey, argument * work->scale, 1);
}

/* The survey speaks in working levels, which have a range of their own and may be upside down. */
static FibImage *
run_flatten (FibWorkImage *work, double argument)
{
    const FibImage *grey = fib_work_image_grey (work);
    g_autoptr (FibPlane) plane = fib_image_download (work->gpu, grey);
    FibRecipe recipe = fib_recipe_default ();
    FibSurvey survey = fib_survey (plane, fib_plane_rect (plane), &recipe);
    double black = fib_survey_to_file (&survey, 0), gain = fib_survey_to_file (&survey, 1) - black;
    FibSurface background = survey.floor;

    for (int j = 0; j < 4; j++)
        for (int i = 0; i < 4; i++)
            background.terms[j][i] *= (float) gain;
    background.terms[0][0] += (float) black;
    return fib_level (work->gpu, grey, fib_plane_rect (plane), &background, &survey.span,
                      fib_survey_to_file (&survey, survey.resin));
}

static FibImage *
run_sobel (FibWorkImage *work, double argument)
{
    FibImage *edges = fib_sobel (work->gpu, fib_work_image_grey (work));

    /* They are differences, which start from 0 wherever the levels did. */
    work->offset = 0;
    return edges;
}

static FibImage *
run_threshold (FibWorkImage *work, double argument)
{
    const FibImage *grey = fib_work_image_grey (work);
    return fib_threshold (work->gpu, grey, fib_work_image_level (work, argument));
}

static FibImage *
run_erode (FibWorkImage *work, double argument)
{
    return fib_erode (work->gpu, fib_work_image_grey_or_mask (work));
}

static FibImage *
run_dilate (FibWorkImage *work, double argument)
{
    return fib_dilate (work->gpu, fib_work_image_grey_or_mask (work));
}

static FibImage *
run_open (FibWorkImage *work, double argument)
{
    return fib_open (work->gpu, fib_work_image_grey_or_mask (work), 1);
}

static FibImage *
run_close (FibWorkImage *work, double argument)
{
    return fib_close (work->gpu, fib_work_image_grey_or_mask (work), 1);
}

static FibImage *
run_thin (FibWorkImage *work, double argument)
{
    return fib_thin (work->gpu, fib_work_image_mask (work));
}

static FibImage *
run_prune (FibWorkImage *work, double argument)
{
    return fib_prune (work->gpu, fib_work_image_mask (work), NULL, (int) fmin (argument, G_MAXINT));
}

static FibImage *
run_distance (FibWorkImage *work, double argument)
{
    return fib_distance_to_background (work->gpu, fib_work_image_mask (work));
}

static const StepType step_types[] = {
    { "median", &shape, run_median, N_ ("Median of 5, 9, 25 or 21 pixels: cross, 3x3, 5x5 or round") },
    { "susan", &contrast, run_susan, N_ ("One pass of smoothing that keeps edges of over T levels") },
    { "flatten", NULL, run_flatten, N_ ("Remove shading, keeping the usual levels") },
    { "sobel", NULL, run_sobel, N_ ("The strength of edges: a step gives its own height") },
    { "threshold", &level, run_threshold, N_ ("The mask of the pixels that are at least V") },
    { "erode", NULL, run_erode, N_ ("The least value in each 3x3 square") },
    { "dilate", NULL, run_dilate, N_ ("The greatest value in each 3x3 square") },
    { "open", NULL, run_open, N_ ("Erode, then dilate: removes bright specks") },
    { "close", NULL, run_close, N_ ("Dilate, then erode: fills dark specks") },
    { "thin", NULL, run_thin, N_ ("A skeleton that keeps every object and hole") },
    { "prune", &rounds, run_prune, N_ ("Take N pixels off every free end of a skeleton") },
    { "distance", NULL, run_distance, N_ ("Exact distance to the background, in pixels") },
};

static char *
spell_step (const StepType *type)
{
    return g_strjoin (":", type->name, type->argument ? type->argument->placeholder : NULL, NULL);
}

static char *
describe_steps (void)
{
    GString *text = g_string_new (_ ("Steps:"));

    for (gsize i = 0; i < G_N_ELEMENTS (step_types); i++) {
        g_autofree char *spelling = spell_step (&step_types[i]);
        g_string_append_printf (text, "\n  %-15s%s", spelling, _ (step_types[i].summary));
    }
    g_string_append_printf (
        text, "\n\n%s\n\n%s\n  %s\n",
        _ ("T and V are in the file’s own grey levels. Grey keeps its depth, a mask is 0 and\n"
           "255, and a distance is floating point. To thin, prune and distance, any pixel\n"
           "that is not 0 is foreground. With no step, the decoded grey image is written."),
        _ ("Example:"), "fibresect-cli apply section.tif --out mask.tif susan:20 threshold:128 open");
    return g_string_free (text, FALSE);
}

static gboolean
parse_step (const char *word, Step *step, GError **error)
{
    g_auto (GStrv) parts = g_strsplit (word, ":", 2);
    const StepType *type = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS (step_types); i++)
        if (g_strcmp0 (parts[0], step_types[i].name) == 0)
            type = &step_types[i];
    *step = (Step){ type, 0 };

    if (!type)
        return fib_command_misused (error, _ ("“%s” is not a step; --help lists them"), word);
    if (!type->argument && parts[1])
        return fib_command_misused (error, _ ("“%s”: this step takes no value"), word);
    if (type->argument && !(parts[1] && type->argument->parse (parts[1], &step->argument))) {
        g_autofree char *spelling = spell_step (type);
        /* Translators: for example “susan”: write susan:T, where T is a number above 0 */
        return fib_command_misused (error, _ ("“%s”: write %s, where %s is %s"), word, spelling,
                                    type->argument->placeholder, _ (type->argument->expected));
    }
    return TRUE;
}

static FibPlane *
run_steps (FibPlane *input, const Step *steps, guint count, GError **error)
{
    if (count == 0)
        return fib_plane_ref (input);

    g_autoptr (FibGpu) gpu = fib_gpu_new (error);
    if (!gpu)
        return NULL;

    g_autoptr (FibWorkImage) work = fib_work_image_new (gpu, input);
    for (guint i = 0; i < count && !fib_gpu_failed (gpu); i++)
        fib_work_image_replace (work, steps[i].type->run (work, steps[i].argument));

    g_autoptr (FibPlane) output = fib_work_image_plane (work);
    return fib_gpu_finish (gpu, error) ? g_steal_pointer (&output) : NULL;
}

static gboolean
apply_to_file (const char *path, const Step *steps, guint count, const char *out, GError **error)
{
    g_autoptr (FibSource) source = fib_image_file_read_plain (path, error);
    if (!source)
        return FALSE;

    g_autoptr (FibPlane) output = run_steps (source->grey, steps, count, error);
    if (!output) {
        g_prefix_error (error, "%s: ", source->name);
        return FALSE;
    }
    return fib_tiff_write (out, output, error);
}

gboolean
fib_command_apply (int argc, char **argv, GError **error)
{
    g_autofree char *out = NULL;
    g_autofree char *details = describe_steps ();
    const GOptionEntry options[] = {
        { "out", 'o', 0, G_OPTION_ARG_FILENAME, (gpointer) &out, N_ ("The TIFF file to write"), N_ ("FILE") },
        G_OPTION_ENTRY_NULL,
    };
    FibCommandHelp help = { _ ("IMAGE --out FILE [STEP…]"),
                            _ ("Runs pixel operations on a whole image, in the order given."), details };

    g_auto (GStrv) operands = fib_command_parse (argc, argv, options, help, error);
    if (!operands)
        return FALSE;
    if (!operands[0])
        return fib_command_misused (error, _ ("Name the image to read"));
    if (!out || !*out)
        return fib_command_misused (error, _ ("Name the file to write with --out"));
    if (fib_inputs_same_file (out, operands[0]))
        return fib_command_misused (error, _ ("--out would overwrite the image"));

    guint count = g_strv_length (operands) - 1;
    g_autofree Step *steps = g_new (Step, count);
    for (guint i = 0; i < count; i++)
        if (!parse_step (operands[i + 1], &steps[i], error))
            return FALSE;
    return fib_replace_check (out, fib_tiff_is_own, NULL, error) &&
           apply_to_file (operands[0], steps, count, out, error);
}
