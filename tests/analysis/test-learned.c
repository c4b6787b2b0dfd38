/* The preset `auto`, with the built-in model. */

#include "analysis/fixture.h"
#include "synthetic/varied/varied.h"

static FibResult *
analyse (FibPlane *grey, FibPreset preset)
{
    g_autoptr (FibSource) source = fib_source_new ("drawn.tif", fib_plane_ref (grey));
    FibRecipe recipe = fib_recipe_default ();

    recipe.value[FIB_PARAM_PRESET] = preset;
    return fib_test_analyse (fib_test_engine (), source, &recipe);
}

typedef struct {
    guint real, found, right;
} Count;

typedef struct {
    const FibPlane *ids;
    guint32 *shared, area;
} Overlap;

static void
add_span (int y, int from_x, int to_x, gpointer data)
{
    Overlap *overlap = data;

    overlap->area += to_x - from_x;
    for (int x = from_x; x < to_x; x++)
        overlap->shared[(guint32) fib_plane_get (overlap->ids, x, y)]++;
}

/* A fibre is right if its outline and a true one share half of their union. Those near the edge do not count.
 */
static void
count_matches (Count *count, const FibExample *truth, const FibResult *result)
{
    guint32 last = truth->kinds->len - 1;
    g_autofree FibExtent *extents = fib_extents_of (truth->ids, last);
    FibRect all = fib_plane_rect (truth->ids), inner = fib_rect_grow (all, -3);

    for (guint32 id = 1; id <= last; id++)
        count->real +=
            extents[id].area && fib_rect_equal (fib_rect_intersect (extents[id].box, inner), extents[id].box);
    for (guint i = 0; i < result->fibres->len; i++) {
        const FibFibre *fibre = result->fibres->pdata[i];
        g_autofree guint32 *shared = g_new0 (guint32, last + 1);
        Overlap overlap = { truth->ids, shared };

        if (!fibre->included || !fib_rect_equal (fib_rect_intersect (fibre->box, inner), fibre->box))
            continue;
        count->found++;
        fib_path_fill (fibre->outline, all, add_span, &overlap);
        for (guint32 id = 1; id <= last; id++)
            count->right += 3 * shared[id] > overlap.area + extents[id].area;
    }
}

/* Seeds and sizes that training never drew. Some sections are spoilt past reading, and split fibres are often
 * lost. */
static void
test_kinds (void)
{
    Count all = { 0 };

    for (FibSpecimen specimen = 0; specimen < FIB_SPECIMEN_NONE; specimen++) {
        Count count = { 0 };

        for (int fibre_px = 30; fibre_px <= 70; fibre_px += 20) {
            g_autoptr (GRand) random = g_rand_new_with_seed (100 * specimen + fibre_px);
            g_autoptr (FibExample) truth = fib_varied_new (specimen, 7 * fibre_px, fibre_px, random);
            g_autoptr (FibResult) result = analyse (truth->grey, FIB_PRESET_AUTO);

            count_matches (&count, truth, result);
        }
        g_test_message ("Kind %d: %u true, %u found, %u right", specimen, count.real, count.found,
                        count.right);
        g_assert_cmpfloat (2.0 * count.right / (count.real + count.found), >=, 0.45);
        all = (Count){ all.real + count.real, all.found + count.found, all.right + count.right };
    }
    g_assert_cmpfloat (2.0 * all.right / (all.real + all.found), >=, 0.75);
}

static void
test_pulp_is_left_to_the_threshold (void)
{
    FibSyntheticStyle style = fib_synthetic_style_typical (1200, 900);

    for (int dark = 0; dark < 2; dark++) {
        g_autoptr (FibSynthetic) section = fib_synthetic_new (&style, 5);
        g_autoptr (FibResult) result = analyse (section->source->grey, FIB_PRESET_AUTO);
        g_auto (FibScore) score = { 0 };

        fib_score_add (&score, section, result);
        g_assert_cmpint (result->finding.finder, ==, FIB_FINDER_THRESHOLD);
        g_assert_true (fib_result_model (result) == fib_model_built_in ());
        g_assert_cmpint (result->levels.dark_walls, ==, dark);
        g_assert_cmpuint (score.right + 1, >=, score.fibres);
        style.imaging.background += style.imaging.contrast;
        style.imaging.contrast *= -1;
    }
}

static FibPoint
ring_centre (int index)
{
    int row = index / 6;
    return (FibPoint){ 70 + 110 * (index % 6) + 9 * (row % 3), 70 + 110 * row + 7 * (index % 4) };
}

/* Twenty-four rings, the ninth with this share of the contrast, above a line of lettering, a bar and a
 * streak. */
static FibPlane *
new_marred_section (double dimmest)
{
    g_autoptr (FibPlane) matter = fib_test_slide (720, 600);
    FibImaging imaging = fib_test_imaging ();

    for (int i = 0; i < 24; i++) {
        double amount = i == 8 ? dimmest : 1;
        fib_test_draw_ellipse (matter, ring_centre (i), 44, 34, i, amount);
        fib_test_draw_ellipse (matter, ring_centre (i), 35, 25, i, -amount);
    }
    for (int i = 0; i < 3; i++) {
        fib_test_draw_ellipse (matter, (FibPoint){ 520 + 26 * i, 520 }, 16, 11, G_PI_2, 1.6);
        fib_test_draw_ellipse (matter, (FibPoint){ 520 + 26 * i, 520 }, 11.5, 6.5, G_PI_2, -1.6);
    }
    fib_test_draw_bar (matter, (FibPoint){ 495, 520 }, 32, 4.5, G_PI_2, 1.6);
    fib_test_draw_bar (matter, (FibPoint){ 540, 555 }, 240, 12, 0, 1.6);
    fib_test_draw_bar (matter, (FibPoint){ 200, 530 }, 300, 7, 0, 0.9);
    imaging.noise = 4;
    return fib_imaging_capture (&imaging, matter, 1);
}

static void
test_nothing_changes_the_count_unnoticed (void)
{
    g_autoptr (FibPlane) grey = new_marred_section (0.35);
    g_autoptr (FibResult) result = analyse (grey, FIB_PRESET_AUTO);

    for (int i = 0; i < 24; i++) {
        const FibFibre *fibre = fib_result_find_at (result, ring_centre (i));
        g_assert_nonnull (fibre);
        g_assert_true (fibre->included || (i == 8 && fibre->doubts));
        g_assert_true (i == 8 || !fibre->doubts);
    }
    for (guint i = 0; i < result->fibres->len; i++) {
        const FibFibre *fibre = result->fibres->pdata[i];
        g_assert_true (fibre->box.y < 490 || !fibre->included || fibre->doubts);
    }
}

/* Without the network, the count is right or there is a word about it. */
static void
test_threshold_tells_of_its_oversights (void)
{
    g_autoptr (FibPlane) grey = new_marred_section (0.35), even = new_marred_section (1);
    g_autoptr (FibResult) result = analyse (grey, FIB_PRESET_PULP),
                          complete = analyse (even, FIB_PRESET_PULP);

    g_assert_nonnull (fib_result_warning (result));
    g_assert_false (complete->finding.misfit);
    g_assert_cmpint (fib_result_find_at (complete, (FibPoint){ 540, 555 })->kind, ==, FIB_CLASS_ARTEFACT);
    for (guint i = 0; i < complete->fibres->len; i++) {
        const FibFibre *fibre = complete->fibres->pdata[i];
        g_assert_cmpint (fibre->included && !fibre->doubts, ==, fibre->box.y < 490);
    }
}

static FibPlane *
new_rods (void)
{
    g_autoptr (FibPlane) matter = fib_test_slide (320, 240);
    FibImaging imaging = fib_test_imaging ();

    for (int i = 0; i < 30; i++) {
        int row = i / 6;
        fib_test_draw_ellipse (matter, (FibPoint){ 40 + 44 * (i % 6) + 22 * (row % 2), 40 + 38.2 * row },
                               21.5, 21.5, 0, 1);
    }
    imaging.noise = 4;
    return fib_imaging_capture (&imaging, matter, 1);
}

static void
test_misfit (void)
{
    g_autoptr (FibPlane) rods = new_rods (), rings = new_marred_section (1);

    for (FibPreset preset = 0; preset <= FIB_PRESET_AUTO; preset++) {
        g_autoptr (FibResult) of_rods = analyse (rods, preset), of_rings = analyse (rings, preset);

        g_test_message ("Preset %d", preset);
        g_assert_cmpint (of_rods->finding.misfit, ==,
                         preset == FIB_PRESET_PULP || preset == FIB_PRESET_PACKED);
        g_assert_cmpint (of_rings->finding.misfit, ==, preset == FIB_PRESET_SOLID);
        if (!of_rods->finding.misfit)
            g_assert_cmpuint (fib_test_count_included (of_rods), ==, 30);
    }
}

static void
count_looks (const char *stage, double fraction, gpointer count)
{
    *(int *) count += g_str_equal (stage, "Looking for fibres");
}

static void
test_network_runs_once (void)
{
    g_autoptr (FibSource) source = fib_source_new ("rods.tif", new_rods ());
    FibRecipe recipe = fib_recipe_automatic ();
    FibEngine *engine = fib_test_engine ();
    g_autoptr (FibDocument) document = fib_document_new (source, &recipe);
    g_autoptr (FibResult) found = fib_engine_evaluate (engine, document, NULL, NULL);
    int looks = 0;

    g_assert_cmpuint (fib_test_count_included (found), ==, 30);
    recipe.value[FIB_PARAM_FLATTEN] = FALSE;
    g_autoptr (FibDocument) changed = fib_document_with_recipe (document, &recipe);
    g_autoptr (FibDocument) edited =
        fib_document_with_edit (changed, &(FibGesture){ FIB_EDIT_DELETE, &(FibPoint){ 40, 40 }, 1 });

    fib_engine_set_progress (engine, count_looks, &looks);
    g_autoptr (FibResult) fewer = fib_engine_evaluate (engine, edited, NULL, NULL);
    fib_engine_set_progress (engine, NULL, NULL);
    g_assert_cmpint (looks, ==, 0);
    g_assert_cmpuint (fib_test_count_included (fewer), ==, 29);

    g_autoptr (FibCheckpoint) checkpoint = fib_engine_checkpoint (engine);
    g_autoptr (FibDocument) reopened = fib_document_with_checkpoint (edited, checkpoint);
    g_autoptr (FibResult) restored = fib_engine_evaluate (engine, reopened, NULL, NULL);
    g_assert_cmpint (restored->finding.finder, ==, FIB_FINDER_NETWORK);
    g_assert_cmpuint (fib_test_count_included (restored), ==, 29);
}

static void
test_nothing_to_see (void)
{
    static const int sizes[][2] = { { 1, 1 }, { 3, 500 }, { 300, 200 }, { 900, 700 } };

    for (gsize i = 0; i < 2 * G_N_ELEMENTS (sizes); i++) {
        g_autoptr (FibPlane) matter = fib_test_slide (sizes[i / 2][0], sizes[i / 2][1]);
        g_autoptr (FibPlane) grey =
            fib_imaging_capture (&(FibImaging){ FIB_PIXEL_U8, 80, 100, .noise = i % 2 ? 8 : 0 }, matter, 1);
        g_autoptr (FibResult) result = analyse (grey, FIB_PRESET_AUTO);

        g_assert_cmpuint (result->fibres->len, ==, 0);
    }
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/learned/finds-every-kind", test_kinds);
    g_test_add_func ("/learned/pulp-is-left-to-the-threshold", test_pulp_is_left_to_the_threshold);
    g_test_add_func ("/learned/nothing-changes-the-count-unnoticed",
                     test_nothing_changes_the_count_unnoticed);
    g_test_add_func ("/learned/the-threshold-tells-of-its-oversights",
                     test_threshold_tells_of_its_oversights);
    g_test_add_func ("/learned/a-preset-that-does-not-suit-says-so", test_misfit);
    g_test_add_func ("/learned/the-network-runs-once", test_network_runs_once);
    g_test_add_func ("/learned/nothing-to-see", test_nothing_to_see);
    return fib_test_run_with_engine ();
}
