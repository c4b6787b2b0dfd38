/* The stage that mends bubbles and scratches, alone. It is judged against the same slide without them. */

#include "analysis/fixture.h"
#include "segment/grey/artefacts/mend.h"
#include "segment/grey/grey.h"

#define WIDTH 640
#define HEIGHT 520

static const FibImaging usual = {
    .type = FIB_PIXEL_U8, .background = 80, .contrast = 100, .blur_px = 1, .noise = 6
};

typedef struct {
    FibPlane *before, *after;
    FibSurvey survey;
    GPtrArray *bubbles;
} Outcome;

static void
outcome_clear (Outcome *outcome)
{
    fib_plane_unref (outcome->before);
    fib_plane_unref (outcome->after);
    g_ptr_array_unref (outcome->bubbles);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Outcome, outcome_clear)

/* `off` is the key of a switch, or NULL. */
static Outcome
mend_file (const FibPlane *file, const char *off)
{
    FibGpu *gpu = fib_test_gpu ();
    FibRecipe recipe = fib_recipe_default ();

    g_assert_true (fib_recipe_parse (&recipe, "polarity", "bright", NULL));
    g_assert_true (!off || fib_recipe_parse (&recipe, off, "off", NULL));

    Outcome outcome = { .survey = fib_survey (file, fib_plane_rect (file), &recipe),
                        .bubbles = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_path_free) };
    g_autoptr (FibImage) levelled = fib_grey_level (gpu, file, fib_plane_rect (file), fib_plane_rect (file),
                                                    NULL, &outcome.survey, &recipe);
    g_autoptr (FibImage) soft = NULL;
    g_autoptr (FibImage) mended =
        fib_mend_artefacts (gpu, levelled, &outcome.survey, &recipe, outcome.bubbles, &soft);
    g_autoptr (FibImage) whole = fib_grey_for_measuring (gpu, mended, &outcome.survey);
    g_autoptr (FibPlane) patched = fib_image_download (gpu, soft);
    g_autoptr (FibPlane) afresh = fib_image_download (gpu, whole);

    fib_test_assert_planes (patched, afresh, 0, "grey for measuring");
    outcome.before = fib_image_download (gpu, levelled);
    outcome.after = fib_image_download (gpu, mended);
    fib_test_gpu_finish ();
    return outcome;
}

static Outcome
mend (const FibPlane *matter, const char *off)
{
    g_autoptr (FibPlane) file = fib_imaging_capture (&usual, matter, 3);
    return mend_file (file, off);
}

static void
assert_untouched (const Outcome *outcome)
{
    g_assert_cmpuint (outcome->bubbles->len, ==, 0);
    fib_test_assert_planes (outcome->after, outcome->before, 0, "mended grey");
}

/* The worst mean difference over 3x3 pixels from the picture of `sound`, as a share of the contrast. */
static double
worst_error (const Outcome *outcome, const FibPlane *sound)
{
    FibImaging quiet = { .type = FIB_PIXEL_F32, .contrast = 1, .blur_px = usual.blur_px };
    g_autoptr (FibPlane) want = fib_imaging_capture (&quiet, sound, 0);
    const guint16 *got = outcome->after->pixels;
    double worst = 0;

    for (int y = 0; y + 2 < HEIGHT; y++) {
        for (int x = 0; x + 2 < WIDTH; x++) {
            double sum = 0;
            for (int n = 0; n < 9; n++) {
                int at = (y + n / 3) * WIDTH + x + n % 3;
                sum += (got[at] - outcome->survey.resin) / outcome->survey.contrast -
                       ((const float *) want->pixels)[at];
            }
            worst = MAX (worst, fabs (sum) / 9);
        }
    }
    return worst;
}

/* Rings at (110, 100), and every 210 pixels across and 160 down. */
static FibPlane *
new_rings (void)
{
    FibPlane *matter = fib_test_slide (WIDTH, HEIGHT);

    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            fib_test_draw_ring (matter, (FibPoint){ 110 + 210 * column, 100 + 160 * row }, 30, 14);
    return matter;
}

static void
draw_bubble (FibPlane *matter, FibPoint centre, double radius, double dust_radius)
{
    fib_test_draw_ellipse (matter, centre, radius, radius, 0, -0.6);
    if (dust_radius > 0)
        fib_test_draw_ellipse (matter, centre, dust_radius, 0.8 * dust_radius, 1, 2);
}

static void
test_bubbles (void)
{
    const struct {
        FibPoint centre;
        double radius, dust_radius;
    } bubbles[] = { { { 215, 180 }, 30, 0 }, { { 425, 180 }, 28, 18 }, { { 215, 340 }, 8, 4 },
                    { { 3, 180 }, 25, 14 },  { { 636, 517 }, 30, 15 }, { { 384.5, 260 }, 20, 10 } };
    g_autoptr (FibPlane) sound = new_rings ();
    g_autoptr (FibPlane) matter = new_rings ();

    for (gsize i = 0; i < G_N_ELEMENTS (bubbles); i++)
        draw_bubble (matter, bubbles[i].centre, bubbles[i].radius, bubbles[i].dust_radius);

    g_auto (Outcome) outcome = mend (matter, NULL);
    g_assert_cmpuint (outcome.bubbles->len, ==, G_N_ELEMENTS (bubbles));
    g_assert_cmpfloat (worst_error (&outcome, sound), <, 0.2);
    for (gsize i = 0; i < G_N_ELEMENTS (bubbles); i++) {
        guint around = 0;
        for (guint n = 0; n < outcome.bubbles->len; n++)
            around += fib_path_contains (outcome.bubbles->pdata[n], bubbles[i].centre);
        g_assert_cmpuint (around, ==, 1);
    }

    g_auto (Outcome) unwanted = mend (matter, "bubbles");
    assert_untouched (&unwanted);
}

/* An empty lumen, the gap round a shrunken fibre, and a crack in the resin. */
static void
test_not_bubbles (void)
{
    g_autoptr (FibPlane) matter = new_rings ();

    draw_bubble (matter, (FibPoint){ 110, 100 }, 30, 0);
    draw_bubble (matter, (FibPoint){ 320, 260 }, 49, 0);
    fib_test_draw_ellipse (matter, (FibPoint){ 320, 260 }, 44, 44, 0, 0.6);
    fib_test_draw_ellipse (matter, (FibPoint){ 215, 340 }, 40, 4, 0.3, -0.6);

    g_auto (Outcome) outcome = mend (matter, NULL);
    assert_untouched (&outcome);
}

typedef struct {
    double angle, length, width, in_resin, in_wall;
    double most_error; /* noise alone gives about 0.15, and a wall breaks at 0.5 */
} Scratch;

static void
draw_scratch (FibPlane *matter, Scratch scratch)
{
    g_autoptr (FibPlane) cover = fib_test_slide (WIDTH, HEIGHT);
    float *levels = matter->pixels;

    fib_test_draw_bar (cover, (FibPoint){ 322.3, 255.4 }, scratch.length, scratch.width, scratch.angle, 1);
    for (gsize i = 0; i < fib_plane_count (matter); i++)
        levels[i] += ((const float *) cover->pixels)[i] *
                     (float) (scratch.in_resin + (scratch.in_wall - scratch.in_resin) * levels[i]);
}

static void
test_scratches (void)
{
    const Scratch scratches[] = {
        { 0, 1000, 2.4, -0.2, -0.9, 0.22 },      { G_PI / 2, 1000, 2, 0.6, 0.6, 0.22 },
        { G_PI / 4, 1000, 3, -0.5, -1.5, 0.45 }, { 0.65, 1000, 2.5, 1, 0.2, 0.22 },
        { 2.5, 420, 2.5, -0.3, -0.9, 0.22 },     { 1.7, 1000, 5, -0.3, -0.7, 0.22 },
    };
    g_autoptr (FibPlane) sound = new_rings ();

    for (gsize i = 0; i < G_N_ELEMENTS (scratches); i++) {
        g_autoptr (FibPlane) matter = new_rings ();
        draw_scratch (matter, scratches[i]);

        g_auto (Outcome) outcome = mend (matter, NULL);
        g_test_message ("Scratch %zu leaves %.2f", i, worst_error (&outcome, sound));
        g_assert_cmpuint (outcome.bubbles->len, ==, 0);
        g_assert_cmpfloat (worst_error (&outcome, sound), <, scratches[i].most_error);
    }
}

static void
test_scratches_off (void)
{
    g_autoptr (FibPlane) matter = new_rings ();

    draw_scratch (matter, (Scratch){ 0.65, 1000, 2.4, -0.3, -0.9 });
    g_auto (Outcome) outcome = mend (matter, "scratches");
    assert_untouched (&outcome);
}

/* A thin straight wall, a collapsed fibre's lumen line, and a row of fines. */
static void
test_not_scratches (void)
{
    g_autoptr (FibPlane) matter = new_rings ();

    fib_test_draw_bar (matter, (FibPoint){ 320, 180 }, 1000, 4.5, 0.02, 1);
    fib_test_draw_bar (matter, (FibPoint){ 320, 340 }, 560, 18, 0.01, 1);
    fib_test_draw_bar (matter, (FibPoint){ 320, 340 }, 540, 1.5, 0.01, -1);
    for (int x = 20; x < WIDTH; x += 75)
        fib_test_draw_bar (matter, (FibPoint){ x, 495 }, 30, 2.5, 0, 0.8);

    g_auto (Outcome) outcome = mend (matter, NULL);
    assert_untouched (&outcome);
}

static void
test_sound_sections (void)
{
    for (guint32 seed = 0; seed < 4; seed++) {
        FibSyntheticStyle style = fib_synthetic_style_typical (WIDTH, HEIGHT);
        style.bubbles = style.scratches = 0;
        style.imaging.background *= seed % 2;

        g_autoptr (FibSynthetic) section = fib_synthetic_new (&style, seed);
        g_auto (Outcome) outcome = mend_file (section->source->grey, NULL);
        assert_untouched (&outcome);
    }
}

static void
test_tiny_images (void)
{
    for (int side = 1; side < 40; side += 6) {
        g_autoptr (FibPlane) matter = fib_test_slide (side, 41 - side);
        fib_test_draw_ring (matter, (FibPoint){ 0, 0 }, 6, 6);

        g_auto (Outcome) outcome = mend (matter, "bubbles");
        assert_untouched (&outcome);
    }
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/artefacts/scratches", test_scratches);
    g_test_add_func ("/artefacts/scratches-off", test_scratches_off);
    g_test_add_func ("/artefacts/not-scratches", test_not_scratches);
    g_test_add_func ("/artefacts/bubbles", test_bubbles);
    g_test_add_func ("/artefacts/not-bubbles", test_not_bubbles);
    g_test_add_func ("/artefacts/sound-sections", test_sound_sections);
    g_test_add_func ("/artefacts/tiny-images", test_tiny_images);
    return fib_test_run ();
}
