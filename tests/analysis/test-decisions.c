/* Decisions about objects, when the objects are found anew. */

#include "analysis/fixture.h"
#include "io/project/project-file.h"
#include "model/recall.h"

/* Three pairs of rings that touch, one pair above the other, and a ring by itself beside each. */
#define ROWS 3
enum {
    LEFT,
    RIGHT,
    ALONE,
};

typedef enum {
    REMEMBERED,
    SAVED,
    SAVED_WITHOUT_LIKENESSES,
} Keeping;

static FibPoint
centre_of (int row, int column)
{
    return (FibPoint){ column == ALONE ? 250 : 60 + 71 * column, 55 + 100 * row };
}

/* A point on the top of its wall. */
static FibPoint
wall_of (int row, int column)
{
    return fib_point_add (centre_of (row, column), (FibPoint){ 0, -31 });
}

static FibDocument *
new_document (void)
{
    g_autoptr (FibPlane) matter = fib_test_slide (320, 310);
    FibImaging imaging = fib_test_imaging ();
    FibRecipe recipe = fib_recipe_default ();

    for (int i = 0; i < 3 * ROWS; i++)
        fib_test_draw_ring (matter, centre_of (i / 3, i % 3), 26, 10);

    g_autoptr (FibSource) source = fib_source_new ("rings", fib_imaging_capture (&imaging, matter, 1));
    g_autoptr (FibDocument) whole = fib_document_new (source, &recipe);
    return fib_document_with_region (whole, (FibRect){ 5, 3, 310, 300 });
}

static FibResult *
evaluate (FibDocument *document)
{
    FibResult *result = fib_engine_evaluate (fib_test_engine (), document, NULL, NULL);

    g_assert_nonnull (result);
    return result;
}

static void
apply (FibDocument **document, Keeping keeping, FibGesture gesture)
{
    g_autoptr (FibDocument) before = *document;
    g_autoptr (FibResult) shown = evaluate (before);
    g_autoptr (GArray) likenesses =
        keeping == SAVED_WITHOUT_LIKENESSES ? NULL : fib_recall_from_result (&gesture, shown);

    gesture.likenesses = likenesses;
    *document = fib_document_with_edit (before, &gesture);
}

static void
decide (FibDocument **document, Keeping keeping, FibEditKind kind, int row, int column)
{
    apply (document, keeping, (FibGesture){ kind, (FibPoint[]){ wall_of (row, column) }, 1, .text = "odd" });
}

static void
keep (FibDocument **document, Keeping keeping)
{
    if (keeping == REMEMBERED)
        return;

    g_autoptr (FibDocument) before = *document;
    g_autoptr (FibProject) project = fib_project_new ();
    g_autofree char *path = fib_test_path ("kept.fibresect");

    fib_result_unref (evaluate (before));
    g_autoptr (FibCheckpoint) checkpoint = fib_engine_checkpoint (fib_test_engine ());
    g_autoptr (FibDocument) settled = fib_document_with_checkpoint (before, checkpoint);
    g_ptr_array_add (fib_project_add_sample (project, "")->images,
                     fib_stored_image_pack (settled, (FibImageForms){ 0 }));
    g_assert_true (fib_project_file_write (path, project, NULL, NULL));

    g_autoptr (FibProject) read = fib_project_file_read (path, NULL, NULL);
    g_autoptr (GPtrArray) images = fib_project_images (read);
    *document = fib_stored_image_unpack (images->pdata[0], (FibImageForms){ 0 }, NULL);
}

static FibResult *
evaluate_with (const FibDocument *document, FibParam param, double value)
{
    FibRecipe recipe = document->recipe;

    recipe.value[param] = value;
    if (param == FIB_PARAM_THRESHOLD_LEVEL)
        recipe.value[FIB_PARAM_THRESHOLD_METHOD] = FIB_THRESHOLD_MANUAL;

    g_autoptr (FibDocument) changed = fib_document_with_recipe (document, &recipe);
    return evaluate (changed);
}

static const FibFibre *
ring (const FibResult *result, int row, int column)
{
    return fib_result_find_at (result, wall_of (row, column));
}

static gboolean
is_reopened (const FibFibre *fibre)
{
    return (fibre->doubts & FIB_DOUBT_CHANGED) && !fibre->marks.accepted;
}

static void
test_clumps_take_no_decisions (gconstpointer data)
{
    const FibEditKind kinds[ROWS] = { FIB_EDIT_DELETE, FIB_EDIT_EXCLUDE, FIB_EDIT_ACCEPT };
    Keeping keeping = GPOINTER_TO_INT (data);
    g_autoptr (FibDocument) document = new_document ();

    for (int row = 0; row < ROWS; row++) {
        decide (&document, keeping, kinds[row], row, LEFT);
        decide (&document, keeping, kinds[row], row, ALONE);
    }
    decide (&document, keeping, FIB_EDIT_NOTE, 2, RIGHT);
    keep (&document, keeping);

    g_autoptr (FibResult) clumped = evaluate_with (document, FIB_PARAM_SEPARATE, FALSE);
    for (int row = 0; row < ROWS; row++) {
        const FibFibre *clump = ring (clumped, row, RIGHT);
        g_assert_true (clump && clump == ring (clumped, row, LEFT) && is_reopened (clump));
        g_assert_cmpint (clump->marks.verdict, ==, FIB_VERDICT_NONE);
        g_assert_null (clump->marks.note);
    }
    g_assert_null (ring (clumped, 0, ALONE));
    g_assert_false (ring (clumped, 1, ALONE)->included);
    g_assert_true (ring (clumped, 2, ALONE)->marks.accepted);

    g_autoptr (FibResult) smoother = evaluate_with (document, FIB_PARAM_SUSAN_PASSES, 3);
    g_assert_null (ring (smoother, 0, LEFT));
    g_assert_false (ring (smoother, 1, LEFT)->included);
    g_assert_true (ring (smoother, 2, LEFT)->marks.accepted);
    g_assert_cmpstr (ring (smoother, 2, RIGHT)->marks.note, ==, "odd");
    for (int row = 0; row < ROWS; row++)
        g_assert_true (ring (smoother, row, RIGHT)->included && !is_reopened (ring (smoother, row, RIGHT)));
}

static void
test_thicker_walls_come_back (gconstpointer data)
{
    Keeping keeping = GPOINTER_TO_INT (data);
    g_autoptr (FibDocument) document = new_document ();
    FibImaging imaging = fib_test_imaging ();
    double level = imaging.background + 0.25 * imaging.contrast;

    decide (&document, keeping, FIB_EDIT_DELETE, 0, ALONE);
    decide (&document, keeping, FIB_EDIT_EXCLUDE, 1, ALONE);
    decide (&document, keeping, FIB_EDIT_ACCEPT, 2, ALONE);
    keep (&document, keeping);

    g_autoptr (FibResult) thicker = evaluate_with (document, FIB_PARAM_THRESHOLD_LEVEL, level);
    g_assert_cmpfloat (fib_test_measure (thicker, ring (thicker, 2, ALONE), "wall_thickness_mean"), >, 11);
    g_assert_true (is_reopened (ring (thicker, 2, ALONE)));
    g_assert_false (ring (thicker, 1, ALONE)->included || is_reopened (ring (thicker, 1, ALONE)));
    g_assert_null (ring (thicker, 0, ALONE));

    g_autoptr (FibDocument) again = fib_document_with_recipe (document, &thicker->recipe);
    decide (&again, REMEMBERED, FIB_EDIT_ACCEPT, 2, ALONE);
    g_autoptr (FibResult) accepted = evaluate (again);
    g_assert_cmpint (ring (accepted, 2, ALONE)->doubts, ==, 0);
}

static void
test_pieces_take_no_decisions (gconstpointer data)
{
    Keeping keeping = GPOINTER_TO_INT (data);
    g_autoptr (FibDocument) parted = new_document ();
    FibRecipe recipe = parted->recipe;

    recipe.value[FIB_PARAM_SEPARATE] = FALSE;
    g_autoptr (FibDocument) document = fib_document_with_recipe (parted, &recipe);
    decide (&document, keeping, FIB_EDIT_DELETE, 0, LEFT);
    decide (&document, keeping, FIB_EDIT_EXCLUDE, 1, LEFT);
    keep (&document, keeping);

    g_autoptr (FibResult) result = evaluate_with (document, FIB_PARAM_SEPARATE, TRUE);
    for (int i = 0; i < 4; i++)
        g_assert_true (ring (result, i / 2, i % 2)->included && is_reopened (ring (result, i / 2, i % 2)));
}

/* A checkpoint shows such objects only as they were in the end. */
static void
test_decisions_before_reshaping_hold (gconstpointer data)
{
    Keeping keeping = GPOINTER_TO_INT (data);
    g_autoptr (FibDocument) document = new_document ();
    FibPoint pair[] = { wall_of (2, LEFT), wall_of (2, RIGHT) }, lone = wall_of (1, ALONE);

    decide (&document, keeping, FIB_EDIT_DELETE, 0, LEFT);
    decide (&document, keeping, FIB_EDIT_DELETE, 0, RIGHT);
    decide (&document, keeping, FIB_EDIT_EXCLUDE, 1, ALONE);
    apply (&document, keeping, (FibGesture){ FIB_EDIT_DILATE, &lone, 1, .radius_px = 4 });
    apply (&document, keeping, (FibGesture){ FIB_EDIT_MERGE, pair, 2 });
    keep (&document, keeping);

    g_autoptr (FibResult) result = evaluate_with (document, FIB_PARAM_SUSAN_PASSES, 3);
    g_assert_cmpuint (result->fibres->len, ==, 3 * ROWS - 3);
    g_assert_true (!ring (result, 1, ALONE)->included && ring (result, 1, ALONE)->marks.reshaped);
    g_assert_true (ring (result, 2, LEFT) == ring (result, 2, RIGHT) &&
                   ring (result, 2, LEFT)->marks.accepted);
    for (guint i = 0; i < result->fibres->len; i++)
        g_assert_false (is_reopened (result->fibres->pdata[i]));
}

static void
add (const char *name, GTestDataFunc test)
{
    const char *ways[] = { "remembered", "saved", "saved-without-likenesses" };

    for (gsize i = 0; i < G_N_ELEMENTS (ways); i++) {
        g_autofree char *path = g_strdup_printf ("/decisions/%s/%s", name, ways[i]);
        g_test_add_data_func (path, GINT_TO_POINTER (i), test);
    }
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    add ("clumps-take-no-decisions", test_clumps_take_no_decisions);
    add ("thicker-walls-come-back", test_thicker_walls_come_back);
    add ("pieces-take-no-decisions", test_pieces_take_no_decisions);
    add ("decisions-before-reshaping-hold", test_decisions_before_reshaping_hold);
    return fib_test_run_with_engine ();
}
