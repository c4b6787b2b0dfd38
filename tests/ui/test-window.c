#include "app/panel/table-row.h"
#include "app/sidebar/level-chart.h"
#include "io/tiff-writer.h"
#include "support/harness.h"
#include "synthetic/section.h"
#include "ui/driver.h"

#include <string.h>

typedef struct {
    char *path;
    FibWindow *window;
    FibSession *session;
    FibCanvas *canvas;
} Fixture;

static void
open_path (FibWindow *window, const char *path)
{
    g_autoptr (GFile) file = g_file_new_for_path (path);

    fib_window_open (window, &file, 1);
    fib_ui_settle (window);
}

static void
set_up (Fixture *f, gconstpointer data)
{
    FibSyntheticStyle style = fib_synthetic_style_typical (800, 600);
    g_autoptr (FibSynthetic) section = fib_synthetic_new (&style, 1);

    f->path = fib_test_path ("section.tif");
    g_assert_true (fib_tiff_write (f->path, section->source->grey, NULL));
    f->window = fib_ui_new_window ();
    f->session = fib_window_get_session (f->window);
    f->canvas = fib_viewer_get_canvas (fib_window_get_viewer (f->window));
    open_path (f->window, f->path);
    g_assert_cmpuint (fib_session_get_picture (f->session)->result->fibres->len, >, 3);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
    fib_ui_close (f->window);
    g_free (f->path);
}

static char *
read_text (const char *name)
{
    g_autofree char *path = fib_test_path (name);
    char *text = NULL;

    g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
    return text;
}

static char *
table_from_command_line (const Fixture *f, const FibRecipe *recipe)
{
    g_autofree char *folder = fib_test_path ("out");
    g_autofree char *level = fib_recipe_format (recipe, FIB_PARAM_THRESHOLD_LEVEL);
    g_autofree char *setting = g_strconcat ("threshold_level=", level, NULL);
    g_auto (FibTestOutcome) outcome = fib_test_cli (NULL, "analyse", f->path, "--out", folder, "--set",
                                                    "threshold_method=manual", "--set", setting, NULL);

    g_assert_cmpint (outcome.status, ==, 0);
    return read_text ("out/fibres.csv");
}

static void
test_threshold_and_export (Fixture *f, gconstpointer data)
{
    GtkWidget *chart = fib_ui_find (f->window, FIB_TYPE_LEVEL_CHART);
    FibLevels levels = fib_session_get_picture (f->session)->result->levels;
    FibPoint start = {
        gtk_widget_get_width (chart) * (levels.threshold - levels.low) / (levels.high - levels.low), 20
    };
    g_autofree char *path = fib_test_path ("a <b> & c.csv");

    fib_ui_move (chart, start);
    fib_ui_send ("mousedown 1");
    FIB_UI_WAIT (!isnan (fib_session_get_preview_threshold (f->session)));
    fib_ui_move (chart, (FibPoint){ start.x + 0.1 * gtk_widget_get_width (chart), start.y });
    FIB_UI_WAIT (fib_session_get_preview_threshold (f->session) >
                 levels.threshold + 0.05 * (levels.high - levels.low));
    fib_ui_send ("mouseup 1");
    FIB_UI_WAIT (isnan (fib_session_get_preview_threshold (f->session)));

    GtkWidget *button = fib_ui_find_text (f->window, "Export…");
    fib_ui_click (button, fib_ui_middle (button));
    fib_ui_save_as (path);
    FIB_UI_WAIT (fib_ui_find_text (f->window, "Exported “a <b> & c.csv”"));

    g_autofree char *got = read_text ("a <b> & c.csv");
    g_autofree char *want = table_from_command_line (f, &fib_session_get_document (f->session)->recipe);
    g_assert_cmpstr (got, ==, want);
}

static gboolean
selects_only (const Fixture *f, guint id)
{
    GHashTable *selection = fib_session_get_selection (f->session);
    return g_hash_table_size (selection) == 1 && g_hash_table_contains (selection, GUINT_TO_POINTER (id));
}

static const FibFibre *
largest_fibre (const FibResult *result)
{
    const FibFibre *largest = NULL;

    for (guint i = 0; i < result->fibres->len; i++) {
        const FibFibre *fibre = result->fibres->pdata[i];
        if (fibre->included && (!largest || fibre->shape.wall_area > largest->shape.wall_area))
            largest = fibre;
    }
    g_assert_nonnull (largest);
    return largest;
}

static void
test_selection_goes_both_ways (Fixture *f, gconstpointer data)
{
    const FibResult *result = fib_session_get_picture (f->session)->result;
    const FibFibre *fibre = largest_fibre (result),
                   *listed = result->fibres->pdata[fibre == result->fibres->pdata[1] ? 2 : 1];
    GtkColumnView *view = fib_ui_find (f->window, GTK_TYPE_COLUMN_VIEW);
    GtkSelectionModel *rows = gtk_column_view_get_model (view);
    g_autofree char *id = g_strdup_printf ("%u", listed->id);
    GtkWidget *cell = fib_ui_find_text (view, id);

    fib_canvas_zoom (f->canvas, 8, NULL);
    fib_ui_click (cell, fib_ui_middle (cell));
    FIB_UI_WAIT (selects_only (f, listed->id));
    FibPoint shown = fib_canvas_from_image (f->canvas, listed->anchor);
    g_assert_true (gtk_widget_contains (GTK_WIDGET (f->canvas), shown.x, shown.y));

    fib_canvas_fit (f->canvas);
    fib_ui_click (f->canvas,
                  fib_canvas_from_image (f->canvas, fibre->profile.rungs[fibre->profile.count / 2].centre));
    FIB_UI_WAIT (selects_only (f, fibre->id));
    for (guint i = 0; i < result->fibres->len; i++) {
        g_autoptr (FibTableRow) row = g_list_model_get_item (G_LIST_MODEL (rows), i);
        g_assert_cmpint (gtk_selection_model_is_selected (rows, i), ==, row->fibre == fibre);
    }
}

static void
test_zoom_keeps_the_pointed_place (Fixture *f, gconstpointer data)
{
    const FibPoint pointer = { 200, 250 };

    fib_canvas_zoom (f->canvas, 2, NULL);
    FibPoint before = fib_canvas_to_image (f->canvas, pointer);
    fib_ui_move (f->canvas, pointer);
    fib_ui_send ("click 4");
    FIB_UI_WAIT (fib_canvas_get_zoom (f->canvas) > 2);
    g_assert_cmpfloat (fib_point_distance (before, fib_canvas_to_image (f->canvas, pointer)), <, 1);
}

static void
test_bad_file_loses_nothing (Fixture *f, gconstpointer data)
{
    const FibPicture *picture = fib_session_get_picture (f->session);
    g_autofree char *path = fib_test_path ("<b>R&D.tif");

    g_assert_true (g_file_set_contents (path, "not an image", -1, NULL));
    open_path (f->window, path);
    FIB_UI_WAIT (fib_ui_find (NULL, ADW_TYPE_MESSAGE_DIALOG));

    AdwMessageDialog *dialog = fib_ui_find (NULL, ADW_TYPE_MESSAGE_DIALOG);
    g_assert_nonnull (strstr (adw_message_dialog_get_body (dialog), "<b>R&D.tif"));
    g_assert_nonnull (fib_ui_find_text (dialog, adw_message_dialog_get_body (dialog)));
    g_assert_true (fib_session_get_picture (f->session) == picture);
    gtk_window_close (GTK_WINDOW (dialog));
}

static void
test_cancel_returns_to_what_is_shown (Fixture *f, gconstpointer data)
{
    const FibDocument *shown = fib_session_get_document (f->session);

    fib_session_set_pixel_size (f->session, 0.25);
    g_assert_nonnull (fib_session_get_progress (f->session, NULL));
    gtk_widget_activate_action (GTK_WIDGET (f->window), "win.cancel", NULL);
    fib_ui_settle (f->window);
    g_assert_true (fib_session_get_document (f->session) == shown);
    g_assert_true (fib_session_get_shown_document (f->session) == shown);
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add ("/ui/selection-goes-both-ways", Fixture, NULL, set_up, test_selection_goes_both_ways,
                tear_down);
    g_test_add ("/ui/zoom-keeps-the-pointed-place", Fixture, NULL, set_up, test_zoom_keeps_the_pointed_place,
                tear_down);
    g_test_add ("/ui/bad-file-loses-nothing", Fixture, NULL, set_up, test_bad_file_loses_nothing, tear_down);
    g_test_add ("/ui/cancel-returns-to-what-is-shown", Fixture, NULL, set_up,
                test_cancel_returns_to_what_is_shown, tear_down);
    g_test_add ("/ui/threshold-and-export", Fixture, NULL, set_up, test_threshold_and_export, tear_down);
    fib_ui_start ();

    int status = fib_test_run ();
    fib_ui_stop ();
    return status;
}
