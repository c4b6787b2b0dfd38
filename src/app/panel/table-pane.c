#include "app/panel/table-pane.h"

#include "app/accessible.h"
#include "app/compat.h"

#include <glib/gi18n.h>

/* Making a row takes a millisecond or two, and a tall screen has room for fifty. */
#define MOST_NEW_ROWS_A_FRAME 6
#define ROWS_A_NOTCH 3

/* An arrow key scrolls sideways by this share of what is in sight. */
#define SIDEWAYS_STEP 0.25

struct _FibTablePane {
    AdwBin parent;

    GtkColumnView *view;
    GtkAdjustment *scroll;
    GtkWidget *scrollbar;
    GListStore *rows; /* in sight; the view keeps it */

    FibTableOrder *order;
    GtkBitset *selection;
    guint cursor, anchor; /* where the keys go on from, and where a range starts */
    guint room;           /* how many rows fit */
    int row_height;
    guint fitting; /* a tick callback, or 0 */
};

G_DEFINE_FINAL_TYPE (FibTablePane, fib_table_pane, ADW_TYPE_BIN)

static guint
count_of (FibTablePane *self)
{
    return self->order ? self->order->count : 0;
}

static guint
count_in_sight (FibTablePane *self)
{
    return g_list_model_get_n_items (G_LIST_MODEL (self->rows));
}

static guint
first_in_sight (FibTablePane *self)
{
    guint first = (guint) lround (gtk_adjustment_get_value (self->scroll));
    return MIN (first, count_of (self) - count_in_sight (self));
}

static void
show_selection (FibTablePane *self)
{
    guint first = first_in_sight (self);
    g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, count_in_sight (self));
    g_autoptr (GtkBitset) selected = gtk_bitset_new_empty ();

    for (guint i = 0; i < count_in_sight (self); i++)
        if (gtk_bitset_contains (self->selection, first + i))
            gtk_bitset_add (selected, i);
    gtk_selection_model_set_selection (gtk_column_view_get_model (self->view), selected, all);
}

static void
fill_row (FibTablePane *self, FibTableRow *row, guint position)
{
    const FibTableEntry *entry = &self->order->entries[position];
    fib_table_row_set (row, self->order->results->pdata[entry->image], entry->fibre);
}

static void
append_cells (GString *text, GtkWidget *widget)
{
    const char *cell =
        GTK_IS_INSCRIPTION (widget) ? gtk_inscription_get_text (GTK_INSCRIPTION (widget)) : NULL;

    if (cell && *cell)
        g_string_append_printf (text, "; %s", cell);
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
         child = gtk_widget_get_next_sibling (child))
        append_cells (text, child);
}

/* A screen reader can count only the rows in sight, so each says its place among all. */
static void
name_rows (FibTablePane *self)
{
    g_autoptr (GString) name = g_string_new (NULL);
    GtkWidget *row = fib_column_view_row (self->view, 0);

    for (guint i = 0; row && i < count_in_sight (self); i++, row = gtk_widget_get_next_sibling (row)) {
        g_string_printf (name, _ ("Row %u of %u"), first_in_sight (self) + i + 1, count_of (self));
        append_cells (name, row);
        fib_set_accessible_name (row, name->str);
    }
}

static gboolean
holds_focus (FibTablePane *self)
{
    return gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;
}

/* The cursor, or the row in sight that is nearest to it. There must be one. */
static guint
cursor_in_sight (FibTablePane *self)
{
    return CLAMP (self->cursor, first_in_sight (self), first_in_sight (self) + count_in_sight (self) - 1);
}

static void
focus_row (FibTablePane *self, guint index)
{
    GtkWidget *row = fib_column_view_row (self->view, index);

    if (row)
        gtk_widget_grab_focus (row);
}

static void
follow_cursor (FibTablePane *self)
{
    if (holds_focus (self) && count_in_sight (self) > 0)
        focus_row (self, cursor_in_sight (self) - first_in_sight (self));
}

/* The focus would go with its row. */
static void
drop_rows (FibTablePane *self, guint kept)
{
    if (kept > 0 && kept < count_in_sight (self) && holds_focus (self))
        focus_row (self, 0);
    while (count_in_sight (self) > kept)
        g_list_store_remove (self->rows, count_in_sight (self) - 1);
}

static void
fill_rows (FibTablePane *self)
{
    for (guint i = 0; i < count_in_sight (self); i++) {
        g_autoptr (FibTableRow) row = g_list_model_get_item (G_LIST_MODEL (self->rows), i);
        fill_row (self, row, first_in_sight (self) + i);
    }
    name_rows (self);
    show_selection (self);
    follow_cursor (self);
}

static void
make_rows (FibTablePane *self)
{
    guint wanted = MIN (MIN (self->room, count_of (self)), count_in_sight (self) + MOST_NEW_ROWS_A_FRAME);

    drop_rows (self, wanted);
    while (count_in_sight (self) < wanted) {
        g_autoptr (FibTableRow) row = g_object_new (FIB_TYPE_TABLE_ROW, NULL);
        fill_row (self, row, count_in_sight (self));
        g_list_store_append (self->rows, row);
    }

    double page = MIN (self->room, count_of (self));
    gtk_adjustment_configure (self->scroll, gtk_adjustment_get_value (self->scroll), 0, count_of (self), 1,
                              page, page);
    fill_rows (self);
}

static gboolean
fit_rows (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    FibTablePane *self = FIB_TABLE_PANE (widget);
    GtkWidget *row = fib_column_view_row (self->view, 0);
    double height =
        gtk_adjustment_get_page_size (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)));

    if (row) {
        gtk_widget_measure (row, GTK_ORIENTATION_VERTICAL, -1, NULL, &self->row_height, NULL, NULL);
        self->room = (guint) MAX (1, height / MAX (1, self->row_height));
    }
    make_rows (self);
    gtk_widget_set_visible (self->scrollbar, count_of (self) > self->room);
    if (count_in_sight (self) == MIN (self->room, count_of (self)))
        self->fitting = 0;
    return self->fitting != 0;
}

static void
plan_fitting (FibTablePane *self)
{
    if (!self->fitting)
        self->fitting = gtk_widget_add_tick_callback (GTK_WIDGET (self), fit_rows, NULL, NULL);
}

static void
reveal_cursor (FibTablePane *self)
{
    gtk_adjustment_clamp_page (self->scroll, self->cursor, self->cursor + 1);
}

/* As lists do: Shift selects from the anchor on, and Ctrl keeps the others. */
static void
choose_cursor (FibTablePane *self, GdkModifierType state)
{
    gboolean was_selected = gtk_bitset_contains (self->selection, self->cursor);

    if (!(state & GDK_SHIFT_MASK))
        self->anchor = self->cursor;
    if (!(state & GDK_CONTROL_MASK))
        gtk_bitset_remove_all (self->selection);
    gtk_bitset_add_range_closed (self->selection, MIN (self->anchor, self->cursor),
                                 MAX (self->anchor, self->cursor));
    if (was_selected && (state & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) == GDK_CONTROL_MASK)
        gtk_bitset_remove (self->selection, self->cursor);
    show_selection (self);
    g_signal_emit_by_name (self, "chosen");
}

static void
move_cursor (FibTablePane *self, gint64 position)
{
    self->cursor = (guint) CLAMP (position, 0, (gint64) count_of (self) - 1);
    reveal_cursor (self);
    focus_row (self, self->cursor - first_in_sight (self));
}

/* The position of the row that is or holds the widget, or -1. */
static gint64
position_of (FibTablePane *self, GtkWidget *widget)
{
    for (guint i = 0; widget && i < count_in_sight (self); i++) {
        GtkWidget *row = fib_column_view_row (self->view, i);
        if (row && (widget == row || gtk_widget_is_ancestor (widget, row)))
            return first_in_sight (self) + i;
    }
    return -1;
}

static void
on_pressed (FibTablePane *self, int presses, double x, double y, GtkGesture *click)
{
    gint64 position = position_of (self, gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT));

    if (position < 0)
        return;
    gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
    move_cursor (self, position);
    choose_cursor (self, gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (click)));
}

/* 0 for a key that does not move. */
static gint64
step_of (FibTablePane *self, guint key)
{
    const struct {
        guint back, forth;
        gint64 rows;
    } steps[] = {
        { GDK_KEY_Up, GDK_KEY_Down, 1 },
        { GDK_KEY_KP_Up, GDK_KEY_KP_Down, 1 },
        { GDK_KEY_Page_Up, GDK_KEY_Page_Down, self->room },
        { GDK_KEY_KP_Page_Up, GDK_KEY_KP_Page_Down, self->room },
        { GDK_KEY_Home, GDK_KEY_End, count_of (self) },
        { GDK_KEY_KP_Home, GDK_KEY_KP_End, count_of (self) },
    };

    for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
        if (key == steps[i].back || key == steps[i].forth)
            return key == steps[i].back ? -steps[i].rows : steps[i].rows;
    return 0;
}

static void
choose_all (FibTablePane *self, gboolean all)
{
    gtk_bitset_remove_all (self->selection);
    gtk_bitset_add_range (self->selection, 0, all ? count_of (self) : 0);
    show_selection (self);
    g_signal_emit_by_name (self, "chosen");
}

static void
scroll_sideways (FibTablePane *self, int direction)
{
    GtkAdjustment *across = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view));

    gtk_adjustment_set_value (across, gtk_adjustment_get_value (across) +
                                          direction * SIDEWAYS_STEP * gtk_adjustment_get_page_size (across));
}

static gboolean
on_key (FibTablePane *self, guint key, guint code, GdkModifierType state)
{
    gint64 focused = position_of (self, gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self))));
    gint64 step = step_of (self, key);
    int sideways =
        (key == GDK_KEY_Right || key == GDK_KEY_KP_Right) - (key == GDK_KEY_Left || key == GDK_KEY_KP_Left);
    gboolean control = (state & GDK_CONTROL_MASK) != 0;

    if (focused < 0 || state & GDK_ALT_MASK)
        return FALSE;
    if (step != 0) {
        move_cursor (self, self->cursor + step);
        if (!control || state & GDK_SHIFT_MASK)
            choose_cursor (self, state);
    } else if (sideways != 0) {
        scroll_sideways (self, sideways);
    } else if (key == GDK_KEY_space || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) {
        move_cursor (self, focused);
        choose_cursor (self, state);
    } else if (control && gdk_keyval_to_lower (key) == GDK_KEY_a) {
        choose_all (self, !(state & GDK_SHIFT_MASK));
    } else {
        return FALSE;
    }
    return TRUE;
}

/* What goes sideways is left to the scrolled window. */
static gboolean
on_scroll (FibTablePane *self, double dx, double dy, GtkEventControllerScroll *controller)
{
    GdkModifierType state = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
    double rows = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                      ? dy * ROWS_A_NOTCH
                      : dy / MAX (1, self->row_height);

    if (state & GDK_SHIFT_MASK || fabs (dx) >= fabs (dy))
        return FALSE;
    gtk_adjustment_set_value (self->scroll, gtk_adjustment_get_value (self->scroll) + rows);
    return TRUE;
}

void
fib_table_pane_set_order (FibTablePane *self, FibTableOrder *order)
{
    G_GNUC_UNUSED g_autoptr (FibTableOrder) kept_for_the_rows = self->order;
    guint last = MAX (order->count, 1) - 1;

    drop_rows (self, order->count);
    self->order = fib_table_order_ref (order);
    self->cursor = MIN (self->cursor, last);
    self->anchor = MIN (self->anchor, last);
    gtk_bitset_remove_all (self->selection);
    make_rows (self);
    plan_fitting (self);
}

FibTableOrder *
fib_table_pane_get_order (FibTablePane *self)
{
    return self->order;
}

GtkColumnView *
fib_table_pane_get_view (FibTablePane *self)
{
    return self->view;
}

GtkAdjustment *
fib_table_pane_get_scroll (FibTablePane *self)
{
    return self->scroll;
}

const GtkBitset *
fib_table_pane_get_selection (FibTablePane *self)
{
    return self->selection;
}

void
fib_table_pane_set_selection (FibTablePane *self, const GtkBitset *positions)
{
    gtk_bitset_remove_all (self->selection);
    gtk_bitset_union (self->selection, positions);
    show_selection (self);
}

void
fib_table_pane_go_to (FibTablePane *self, guint position)
{
    self->cursor = self->anchor = position;
    reveal_cursor (self);
    follow_cursor (self);
}

gboolean
fib_table_pane_is_growing (FibTablePane *self)
{
    return count_in_sight (self) < MIN (self->room, count_of (self));
}

/* Tab stops once in the table, at the cursor's row. */
static gboolean
fib_table_pane_focus (GtkWidget *widget, GtkDirectionType direction)
{
    FibTablePane *self = FIB_TABLE_PANE (widget);

    if (holds_focus (self) || count_in_sight (self) == 0)
        return FALSE;
    move_cursor (self, cursor_in_sight (self));
    return TRUE;
}

static void
fib_table_pane_finalize (GObject *object)
{
    FibTablePane *self = FIB_TABLE_PANE (object);

    g_clear_pointer (&self->order, fib_table_order_unref);
    gtk_bitset_unref (self->selection);
    G_OBJECT_CLASS (fib_table_pane_parent_class)->finalize (object);
}

static void
fib_table_pane_class_init (FibTablePaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

    G_OBJECT_CLASS (class)->finalize = fib_table_pane_finalize;
    widget_class->focus = fib_table_pane_focus;
    gtk_widget_class_set_template_from_resource (widget_class, "/org/fibresect/Fibresect/table-pane.ui");
    gtk_widget_class_bind_template_child (widget_class, FibTablePane, view);
    gtk_widget_class_bind_template_child (widget_class, FibTablePane, scroll);
    gtk_widget_class_bind_template_child (widget_class, FibTablePane, scrollbar);
    gtk_widget_class_bind_template_callback (widget_class, fill_rows);
    gtk_widget_class_bind_template_callback (widget_class, on_pressed);
    gtk_widget_class_bind_template_callback (widget_class, on_key);
    gtk_widget_class_bind_template_callback (widget_class, on_scroll);
    g_signal_new ("chosen", FIB_TYPE_TABLE_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fib_table_pane_init (FibTablePane *self)
{
    gtk_widget_init_template (GTK_WIDGET (self));
    self->rows = g_list_store_new (FIB_TYPE_TABLE_ROW);
    self->selection = gtk_bitset_new_empty ();
    self->room = 1;

    g_autoptr (GtkMultiSelection) shown = gtk_multi_selection_new (G_LIST_MODEL (self->rows));
    gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (shown));
    g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), "changed",
                             G_CALLBACK (plan_fitting), self, G_CONNECT_SWAPPED);
}
