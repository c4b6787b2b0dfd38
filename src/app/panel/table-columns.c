#include "app/panel/table-columns.h"

#include "app/compat.h"
#include "app/panel/measure-choice.h"
#include "app/panel/remark.h"
#include "app/panel/swatch.h"
#include "app/panel/table-row.h"
#include "base/number.h"

#include <glib/gi18n.h>
#include <string.h>

#define CELL_DIGITS 3
#define ID_CHARS 5
#define MEASURE_CHARS 7
#define MARK_SIZE 14

/* After id, mark, image and class. */
#define FIRST_MEASURE 4
#define IMAGE_COLUMN 2
#define IMAGE_CHARS 10

typedef enum {
    SHOWS_ID,
    SHOWS_MARK,
    SHOWS_IMAGE,
    SHOWS_CLASS,
    SHOWS_MEASURE,
    SHOWS_REMARK,
} Content;

typedef struct {
    Content content;
    const FibMeasure *measure;
    guint width_chars;
} Column;

/* NULL for none. */
static const char *
mark_icon (const FibFibre *fibre)
{
    const FibMarks *marks = &fibre->marks;

    if (fibre->doubts)
        return "dialog-warning-symbolic";
    if (marks->note)
        return "fibresect-note-symbolic";
    if (marks->reshaped || marks->class_given || marks->verdict)
        return "document-edit-symbolic";
    return marks->accepted ? "object-select-symbolic" : NULL;
}

static char *
cell_text (const Column *column, const FibTableRow *row)
{
    char number[FIB_NUMBER_SIZE];

    switch (column->content) {
    case SHOWS_ID:
        return g_strdup_printf ("%u", row->fibre->id);
    case SHOWS_IMAGE:
        return g_strdup (row->result->image);
    case SHOWS_CLASS:
        return g_strdup (fib_class_label (row->fibre->kind));
    case SHOWS_MEASURE:
        return g_strdup (fib_number_display (
            number, fib_measure_value (column->measure, row->fibre, row->result), CELL_DIGITS));
    default:
        return fib_remark_in_full (row->fibre);
    }
}

static double
sort_key (const Column *column, const FibTableRow *row)
{
    const FibFibre *fibre = row->fibre;

    switch (column->content) {
    case SHOWS_ID:
        return fibre->id;
    case SHOWS_MARK:
        return row->rank ? row->rank : (double) G_MAXUINT + !mark_icon (fibre);
    case SHOWS_CLASS:
        return fibre->kind;
    case SHOWS_MEASURE:
        return fmax (fib_measure_value (column->measure, fibre, row->result), -INFINITY);
    default:
        return !fibre->included ? 2 + fibre->at_edge : !fibre->doubts;
    }
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer column)
{
    if (((const Column *) column)->content == SHOWS_IMAGE)
        return gtk_ordering_from_cmpfunc (g_utf8_collate (((const FibTableRow *) a)->result->image,
                                                          ((const FibTableRow *) b)->result->image));

    double first = sort_key (column, a), second = sort_key (column, b);
    return (first > second) - (first < second);
}

static void
update_cell (GtkListItem *item)
{
    const Column *column = g_object_get_data (G_OBJECT (item), "column");
    const FibTableRow *row = gtk_list_item_get_item (item);
    GtkWidget *cell = gtk_list_item_get_child (item);
    GtkWidget *inscription = column->content == SHOWS_CLASS ? gtk_widget_get_last_child (cell) : cell;
    g_autofree char *text = cell_text (column, row);

    if (column->content == SHOWS_MARK) {
        gtk_image_set_from_icon_name (GTK_IMAGE (cell), mark_icon (row->fibre));
        gtk_widget_set_css_classes (cell, (const char *[]){ row->rank ? "warning" : "dim-label", NULL });
        gtk_widget_set_tooltip_text (cell, text);
        return;
    }
    gtk_inscription_set_text (GTK_INSCRIPTION (inscription), text);
    gtk_widget_set_opacity (inscription, row->fibre->included ? 1 : 0.55);
    if (column->content == SHOWS_CLASS)
        fib_swatch_set_colour (gtk_widget_get_first_child (cell), fib_palette_fibre (row->fibre));
    if (column->content == SHOWS_REMARK || column->content == SHOWS_IMAGE)
        gtk_widget_set_tooltip_text (cell, text);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, Column *column)
{
    g_object_set_data (G_OBJECT (item), "column", column);
    if (column->content == SHOWS_MARK) {
        gtk_list_item_set_child (item, g_object_new (GTK_TYPE_IMAGE, "pixel-size", MARK_SIZE, NULL));
        return;
    }

    gboolean numeric = column->content == SHOWS_ID || column->content == SHOWS_MEASURE;
    GtkWidget *cell =
        g_object_new (GTK_TYPE_INSCRIPTION, "min-chars", column->width_chars, "nat-chars",
                      column->width_chars, "xalign", numeric ? 1.0 : 0.0, "hexpand", TRUE, "valign",
                      GTK_ALIGN_CENTER, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);

    if (column->content == SHOWS_IMAGE)
        gtk_inscription_set_text_overflow (GTK_INSCRIPTION (cell), GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_START);
    if (column->content == SHOWS_CLASS) {
        GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
        gtk_box_append (GTK_BOX (box), fib_swatch_new ((FibColour){ 0 }));
        gtk_box_append (GTK_BOX (box), cell);
        cell = box;
    }
    gtk_list_item_set_child (item, cell);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item, gpointer data)
{
    g_signal_connect_object (gtk_list_item_get_item (item), "changed", G_CALLBACK (update_cell), item,
                             G_CONNECT_SWAPPED);
    update_cell (item);
}

static void
on_unbind (GtkListItemFactory *factory, GtkListItem *item, gpointer data)
{
    if (gtk_list_item_get_item (item))
        g_signal_handlers_disconnect_by_data (gtk_list_item_get_item (item), item);
}

static void
add_column (GtkColumnView *view, const char *title, Column description)
{
    Column *column = g_memdup2 (&description, sizeof description);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
    g_autoptr (GtkColumnViewColumn) added = gtk_column_view_column_new (title, factory);
    g_autoptr (GtkSorter) sorter = GTK_SORTER (gtk_custom_sorter_new (compare_rows, column, NULL));

    g_object_set_data_full (G_OBJECT (added), "column", column, g_free);
    g_signal_connect (factory, "setup", G_CALLBACK (on_setup), column);
    g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
    g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
    gtk_column_view_column_set_sorter (added, sorter);
    gtk_column_view_column_set_expand (added, column->content == SHOWS_REMARK);
    gtk_column_view_append_column (view, added);

    g_autofree char *tooltip = column->measure ? fib_measure_explain (column->measure) : NULL;
    if (column->content == SHOWS_MARK)
        tooltip = g_strdup (_ ("To review, worst first; then those with a note or changed by hand"));
    fib_column_view_dress_last_title (view, column->content == SHOWS_ID || column->measure, tooltip);
}

void
fib_table_columns_show (GtkColumnView *view, const FibMeasure *measure, gboolean shown)
{
    GListModel *columns = gtk_column_view_get_columns (view);

    if (shown)
        add_column (view, NULL, (Column){ SHOWS_MEASURE, measure, MEASURE_CHARS });
    for (guint i = 0; i < g_list_model_get_n_items (columns); i++) {
        g_autoptr (GtkColumnViewColumn) each = g_list_model_get_item (columns, i);

        if (((const Column *) g_object_get_data (G_OBJECT (each), "column"))->measure != measure)
            continue;
        if (shown)
            gtk_column_view_insert_column (view, FIRST_MEASURE, each);
        else
            gtk_column_view_remove_column (view, each);
        return;
    }
}

void
fib_table_columns_show_images (GtkColumnView *view, gboolean shown)
{
    g_autoptr (GtkColumnViewColumn) column =
        g_list_model_get_item (gtk_column_view_get_columns (view), IMAGE_COLUMN);
    gtk_column_view_column_set_visible (column, shown);
}

void
fib_table_columns_add (GtkColumnView *view)
{
    add_column (view, _ ("Id"), (Column){ SHOWS_ID, NULL, ID_CHARS });
    add_column (view, "!", (Column){ SHOWS_MARK });
    add_column (view, _ ("Image"), (Column){ SHOWS_IMAGE, NULL, IMAGE_CHARS });
    add_column (view, _ ("Class"), (Column){ SHOWS_CLASS, NULL, 9 });
    for (guint i = 0; i < fib_measure_count (); i++)
        if (fib_measure_at (i)->headline)
            add_column (view, NULL, (Column){ SHOWS_MEASURE, fib_measure_at (i), MEASURE_CHARS });
    add_column (view, _ ("Remark"), (Column){ SHOWS_REMARK, NULL, 24 });
    fib_table_columns_show_images (view, FALSE);
}

/* The label is broken at the space nearest its middle, with the unit below, to keep the column narrow. */
static char *
measure_title (const FibMeasure *measure, gboolean calibrated)
{
    g_autofree char *label = g_strdup (_ (measure->label));
    char *middle = label + strlen (label) / 2, *best = NULL;

    for (char *space = strchr (label, ' '); space; space = strchr (space + 1, ' '))
        if (!best || ABS (space - middle) < ABS (best - middle))
            best = space;
    if (best)
        *best = '\n';
    return g_strjoin ("\n", label, fib_measure_unit_symbol (measure, calibrated), NULL);
}

void
fib_table_columns_set_calibrated (GtkColumnView *view, gboolean calibrated)
{
    GListModel *columns = gtk_column_view_get_columns (view);

    for (guint i = 0; i < g_list_model_get_n_items (columns); i++) {
        g_autoptr (GtkColumnViewColumn) each = g_list_model_get_item (columns, i);
        const Column *column = g_object_get_data (G_OBJECT (each), "column");

        if (column->measure) {
            g_autofree char *title = measure_title (column->measure, calibrated);
            gtk_column_view_column_set_title (each, title);
        }
    }
}
