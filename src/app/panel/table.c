#include "app/panel/table.h"

#include "app/compat.h"
#include "app/panel/measure-choice.h"
#include "app/panel/table-columns.h"
#include "app/panel/table-row.h"
#include "report/csv.h"

#include <glib/gi18n.h>

/* Few enough rows for a laptop's screen. */
#define CHOICE_COLUMNS 3

struct _FibTable {
    AdwBin parent;

    GtkColumnView *view;
    GtkLabel *count, *symbols;
    GtkGrid *choices;
    GListStore *rows;             /* unsorted; the view's model keeps it */
    GtkSelectionModel *selection; /* in the order shown */

    FibSession *session;                 /* the window keeps it */
    FibScope *scope;                     /* the panel keeps it */
    const FibStoredSource *wanted_image; /* of a chosen row, until it shows; only ever compared */
    guint wanted_id;
    gboolean syncing, awaits_layout;
    double kept_scroll;
};

G_DEFINE_FINAL_TYPE (FibTable, fib_table, ADW_TYPE_BIN)

/* The model keeps it. */
static const FibTableRow *
row_at (FibTable *self, guint position)
{
    g_autoptr (FibTableRow) row = g_list_model_get_item (G_LIST_MODEL (self->selection), position);
    return row;
}

static gboolean
is_in_picture (FibTable *self, const FibTableRow *row)
{
    return row->result == fib_session_get_picture (self->session)->result;
}

/* Returns the first position that was not selected before, or G_MAXUINT. */
static guint
show_selection (FibTable *self)
{
    GHashTable *ids = fib_session_get_selection (self->session);
    guint count = g_list_model_get_n_items (G_LIST_MODEL (self->selection)), first_new = G_MAXUINT;
    g_autoptr (GtkBitset) selected = gtk_bitset_new_empty ();
    g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, count);

    for (guint position = 0; position < count; position++) {
        const FibTableRow *row = row_at (self, position);

        if (!is_in_picture (self, row) || !g_hash_table_contains (ids, GUINT_TO_POINTER (row->fibre->id)))
            continue;
        gtk_bitset_add (selected, position);
        if (!gtk_selection_model_is_selected (self->selection, position))
            first_new = MIN (first_new, position);
    }
    self->syncing = TRUE;
    gtk_selection_model_set_selection (self->selection, selected, all);
    self->syncing = FALSE;
    return first_new;
}

static void
show_count (FibTable *self)
{
    guint all = g_list_model_get_n_items (G_LIST_MODEL (self->rows));
    g_autoptr (GtkBitset) rows = gtk_selection_model_get_selection (self->selection);
    guint selected = (guint) gtk_bitset_get_size (rows);
    g_autofree char *text =
        selected
            ? g_strdup_printf (ngettext ("%u of %u selected", "%u of %u selected", selected), selected, all)
            : g_strdup_printf (ngettext ("%u object", "%u objects", all), all);

    gtk_label_set_text (self->count, text);
}

static void
on_column_toggled (GtkCheckButton *button, FibTable *self)
{
    const FibPicture *picture = fib_session_get_picture (self->session);

    fib_table_columns_show (self->view, g_object_get_data (G_OBJECT (button), "measure"),
                            gtk_check_button_get_active (button));
    fib_table_columns_set_calibrated (self->view, picture && picture->result->pixel_size_um > 0);
    gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)), 0);
}

static void
add_column_choices (FibTable *self)
{
    int rows = fib_div_up ((int) fib_measure_count (), CHOICE_COLUMNS);

    for (int i = 0; i < (int) fib_measure_count (); i++) {
        const FibMeasure *measure = fib_measure_at (i);
        g_autofree char *tooltip = fib_measure_explain (measure);
        GtkWidget *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ (measure->label), "active",
                                          measure->headline, "tooltip-text", tooltip, NULL);

        g_object_set_data (G_OBJECT (button), "measure", (gpointer) measure);
        g_signal_connect (button, "toggled", G_CALLBACK (on_column_toggled), self);
        gtk_grid_attach (self->choices, button, i / rows, i % rows, 1, 1);
    }
    gtk_label_set_text (self->symbols, fib_measure_symbols ());
}

static GtkAdjustment *
scroll_of (FibTable *self)
{
    return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
}

static void
on_laid_out (FibTable *self, GdkFrameClock *clock)
{
    g_signal_handlers_disconnect_by_func (clock, on_laid_out, self);
    self->awaits_layout = FALSE;
    if (!isnan (self->kept_scroll))
        gtk_adjustment_set_value (scroll_of (self), self->kept_scroll);
}

/* Puts the table there after the next layout, before the paint. With NAN, leaves it wherever that layout
 * does. */
static void
hold_scroll (FibTable *self, double place)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self));

    self->kept_scroll = place;
    if (!clock || self->awaits_layout)
        return;
    self->awaits_layout = TRUE;
    g_signal_connect_object (clock, "layout", G_CALLBACK (on_laid_out), self,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
}

static void
on_session_selection (FibTable *self)
{
    guint position = self->syncing ? G_MAXUINT : show_selection (self);

    show_count (self);
    if (position != G_MAXUINT) {
        hold_scroll (self, NAN);
        fib_column_view_scroll_to (self->view, position);
    }
}

static void
on_rows_selected (FibTable *self)
{
    if (self->syncing)
        return;

    g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);
    guint count = (guint) gtk_bitset_get_size (selected);
    g_autofree guint *ids = g_new (guint, count);
    guint here = 0;

    self->wanted_image = NULL;
    for (guint i = 0; i < count; i++) {
        const FibTableRow *row = row_at (self, gtk_bitset_get_nth (selected, i));

        if (is_in_picture (self, row)) {
            ids[here++] = row->fibre->id;
        } else if (count == 1) {
            self->wanted_image = fib_scope_image_of (self->scope, row->result);
            self->wanted_id = row->fibre->id;
            fib_workspace_show (fib_scope_get_workspace (self->scope), self->wanted_image);
        }
    }
    self->syncing = TRUE;
    fib_session_select (self->session, ids, here);
    self->syncing = FALSE;
    show_count (self);
    g_signal_emit_by_name (self, "picked");
}

static void
on_row_activated (FibTable *self)
{
    g_signal_emit_by_name (self, "picked");
}

/* Whatever the column, or hundreds of fines would bury the thinnest fibre. */
static int
compare_included_first (gconstpointer a, gconstpointer b, gpointer data)
{
    return ((const FibTableRow *) b)->fibre->included - ((const FibTableRow *) a)->fibre->included;
}

/* Fills the rows from `*position` on, and makes those that are lacking. */
static void
fill_rows_of (FibTable *self, FibResult *result, guint *position, GPtrArray *added)
{
    g_autoptr (GPtrArray) doubtful = fib_result_doubtful (result);
    g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);

    for (guint i = 0; i < doubtful->len; i++)
        g_hash_table_insert (ranks, doubtful->pdata[i], GUINT_TO_POINTER (i + 1));
    for (guint i = 0; i < result->fibres->len; i++) {
        const FibFibre *fibre = result->fibres->pdata[i];
        guint rank = GPOINTER_TO_UINT (g_hash_table_lookup (ranks, fibre));
        g_autoptr (FibTableRow) row = g_list_model_get_item (G_LIST_MODEL (self->rows), (*position)++);

        if (row)
            fib_table_row_set (row, result, fibre, rank);
        else
            g_ptr_array_add (added, fib_table_row_new (result, fibre, rank));
    }
}

static void
fill_rows (FibTable *self)
{
    const GPtrArray *results = fib_scope_get_results (self->scope);
    guint had = g_list_model_get_n_items (G_LIST_MODEL (self->rows)), count = 0;
    g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);

    for (guint i = 0; i < results->len; i++)
        fill_rows_of (self, results->pdata[i], &count, added);
    gtk_sorter_changed (gtk_column_view_get_sorter (self->view), GTK_SORTER_CHANGE_DIFFERENT);
    g_list_store_splice (self->rows, MIN (had, count), had - MIN (had, count), added->pdata, added->len);
}

static void
select_wanted (FibTable *self)
{
    if (!self->wanted_image ||
        self->wanted_image != fib_workspace_get_live (fib_scope_get_workspace (self->scope)))
        return;
    self->wanted_image = NULL;
    fib_session_select (self->session, &self->wanted_id, 1);
    g_signal_emit_by_name (self, "picked");
}

static gboolean
copy_rows (GtkWidget *widget, GVariant *arguments, gpointer data)
{
    FibTable *self = FIB_TABLE (widget);
    FibWorkspace *workspace = fib_scope_get_workspace (self->scope);
    const FibProjectSample *sample =
        fib_project_sample_of (fib_workspace_get_project (workspace), fib_workspace_get_live (workspace));
    g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);
    g_autoptr (GHashTable) fibres = g_hash_table_new (NULL, NULL);

    if (!sample || gtk_bitset_is_empty (selected))
        return FALSE;
    for (guint i = 0; i < gtk_bitset_get_size (selected); i++)
        g_hash_table_add (fibres, (gpointer) row_at (self, gtk_bitset_get_nth (selected, i))->fibre);

    FibSampleResults shown = { &sample->info, (GPtrArray *) fib_scope_get_results (self->scope) };
    g_autofree char *text = fib_csv_for_clipboard (&(FibReport){ &shown, 1 }, fibres);
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
    return TRUE;
}

/* Wherever the focus is in the window, unless a field takes the keys. */
static void
add_copy_shortcut (FibTable *self)
{
    GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER (gtk_shortcut_controller_new ());

    gtk_shortcut_controller_set_scope (keys, GTK_SHORTCUT_SCOPE_MANAGED);
    gtk_shortcut_controller_add_shortcut (
        keys, gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_c, GDK_CONTROL_MASK),
                                gtk_callback_action_new (copy_rows, NULL, NULL)));
    gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (keys));
}

static void
on_scope_changed (FibTable *self)
{
    FibResult *result = fib_session_get_picture (self->session)->result;

    /* GTK would follow a reused row to wherever it is now sorted. */
    if (!self->awaits_layout)
        hold_scroll (self, gtk_adjustment_get_value (scroll_of (self)));
    self->syncing = TRUE;
    fill_rows (self);
    fib_table_columns_show_images (self->view, fib_scope_is_sample (self->scope));
    fib_table_columns_set_calibrated (self->view, result->pixel_size_um > 0);
    show_selection (self);
    show_count (self);
}

/* GTK would follow the row that was at the top, and hide the extremes that one sorts to see. */
static void
on_sorted (FibTable *self)
{
    if (!self->syncing && g_list_model_get_n_items (G_LIST_MODEL (self->selection)) > 0)
        fib_column_view_scroll_to (self->view, 0);
}

void
fib_table_set_scope (FibTable *self, FibScope *scope)
{
    FibSession *session = fib_scope_get_session (scope);

    self->scope = scope;
    self->session = session;
    g_signal_connect_object (scope, "changed", G_CALLBACK (on_scope_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object (session, "picture-changed", G_CALLBACK (select_wanted), self,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object (session, "selection-changed", G_CALLBACK (on_session_selection), self,
                             G_CONNECT_SWAPPED);
}

static void
fib_table_class_init (FibTableClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

    gtk_widget_class_set_template_from_resource (widget_class, "/org/fibresect/Fibresect/table.ui");
    gtk_widget_class_bind_template_child (widget_class, FibTable, view);
    gtk_widget_class_bind_template_child (widget_class, FibTable, count);
    gtk_widget_class_bind_template_child (widget_class, FibTable, symbols);
    gtk_widget_class_bind_template_child (widget_class, FibTable, choices);
    gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
    g_signal_new ("picked", FIB_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fib_table_init (FibTable *self)
{
    gtk_widget_init_template (GTK_WIDGET (self));
    fib_table_columns_add (self->view);
    add_column_choices (self);
    add_copy_shortcut (self);
    self->rows = g_list_store_new (FIB_TYPE_TABLE_ROW);

    GtkMultiSorter *sorter = gtk_multi_sorter_new ();
    gtk_multi_sorter_append (sorter, GTK_SORTER (gtk_custom_sorter_new (compare_included_first, NULL, NULL)));
    gtk_multi_sorter_append (sorter, g_object_ref (gtk_column_view_get_sorter (self->view)));

    GtkSortListModel *sorted = gtk_sort_list_model_new (G_LIST_MODEL (self->rows), GTK_SORTER (sorter));
    g_autoptr (GtkMultiSelection) selection = gtk_multi_selection_new (G_LIST_MODEL (sorted));

    self->selection = GTK_SELECTION_MODEL (selection);
    gtk_column_view_set_model (self->view, self->selection);
    g_signal_connect_object (selection, "selection-changed", G_CALLBACK (on_rows_selected), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (sorter, "changed", G_CALLBACK (on_sorted), self,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
