#include "app/panel/table-columns.h"

#include "app/compat.h"
#include "app/desktop/settings.h"
#include "app/panel/measure-choice.h"
#include "app/panel/remark.h"
#include "app/panel/swatch.h"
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

/* GTK 4.8 does not say which columns a view is sorted by. But it compares by each in turn until one decides,
 * so a row that carries this finds out. */
typedef struct {
    guint ties; /* still to be answered */
    const FibTableColumn *decider;
} Probe;

static char *
cell_text (const FibTableColumn *column, const FibTableRow *row)
{
    char number[FIB_NUMBER_SIZE];

    switch (column->content) {
    case FIB_SHOWS_ID:
        return g_strdup_printf ("%u", row->fibre->id);
    case FIB_SHOWS_IMAGE:
        return g_strdup (row->result->image);
    case FIB_SHOWS_CLASS:
        return g_strdup (fib_class_label (row->fibre->kind));
    case FIB_SHOWS_MEASURE:
        return g_strdup (fib_number_display (
            number, fib_measure_value (column->measure, row->fibre, row->result), CELL_DIGITS));
    default:
        return fib_remark_in_full (row->fibre);
    }
}

static int
answer_probe (gconstpointer a, gconstpointer b, gpointer column)
{
    Probe *probe = g_object_get_data (G_OBJECT (a), "probe");

    if (probe->ties-- > 0)
        return GTK_ORDERING_EQUAL;
    probe->decider = column;
    return GTK_ORDERING_SMALLER;
}

FibSorting
fib_table_columns_get_sorting (GtkColumnView *view)
{
    g_autoptr (GObject) a = g_object_new (FIB_TYPE_TABLE_ROW, NULL),
                        b = g_object_new (FIB_TYPE_TABLE_ROW, NULL);
    FibSorting sorting = { 0 };

    while (sorting.count < FIB_MOST_SORT_KEYS) {
        Probe probe = { sorting.count };
        g_object_set_data (a, "probe", &probe);

        GtkOrdering ordering = gtk_sorter_compare (gtk_column_view_get_sorter (view), a, b);
        if (!probe.decider)
            break;
        sorting.keys[sorting.count++] = (FibSortKey){ *probe.decider, ordering == GTK_ORDERING_LARGER };
    }
    return sorting;
}

/* GTK restyles and lays out even for a value that stays. */
static void
show_mark (GtkImage *image, const FibFibre *fibre)
{
    const char *icon = fib_table_mark_icon (fibre);

    if (g_strcmp0 (icon, gtk_image_get_icon_name (image)) == 0)
        return;
    gtk_image_set_from_icon_name (image, icon);
    gtk_widget_set_css_classes (GTK_WIDGET (image),
                                (const char *[]){ fibre->doubts ? "warning" : "dim-label", NULL });
}

static gboolean
on_query_tooltip (GtkListItem *item, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    const FibTableRow *row = gtk_list_item_get_item (item);
    g_autofree char *text = row ? cell_text (g_object_get_data (G_OBJECT (item), "column"), row) : NULL;

    gtk_tooltip_set_text (tooltip, text);
    return text && *text;
}

static void
give_cell (GtkListItem *item, GtkWidget *cell, const FibTableColumn *column)
{
    gtk_list_item_set_child (item, cell);
    gtk_widget_set_has_tooltip (cell, column->content == FIB_SHOWS_MARK ||
                                          column->content == FIB_SHOWS_IMAGE ||
                                          column->content == FIB_SHOWS_REMARK);
    g_signal_connect_object (cell, "query-tooltip", G_CALLBACK (on_query_tooltip), item, G_CONNECT_SWAPPED);
}

static void
update_cell (GtkListItem *item)
{
    const FibTableColumn *column = g_object_get_data (G_OBJECT (item), "column");
    const FibTableRow *row = gtk_list_item_get_item (item);
    GtkWidget *cell = gtk_list_item_get_child (item);
    GtkWidget *inscription = column->content == FIB_SHOWS_CLASS ? gtk_widget_get_last_child (cell) : cell;

    if (column->content == FIB_SHOWS_MARK) {
        show_mark (GTK_IMAGE (cell), row->fibre);
        return;
    }

    g_autofree char *text = cell_text (column, row);
    gtk_inscription_set_text (GTK_INSCRIPTION (inscription), text);
    gtk_widget_set_opacity (inscription, row->fibre->included ? 1 : 0.55);
    if (column->content == FIB_SHOWS_CLASS)
        fib_swatch_set_colour (gtk_widget_get_first_child (cell), fib_palette_fibre (row->fibre));
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, FibTableColumn *column)
{
    g_object_set_data (G_OBJECT (item), "column", column);
    if (column->content == FIB_SHOWS_MARK) {
        give_cell (item, g_object_new (GTK_TYPE_IMAGE, "pixel-size", MARK_SIZE, NULL), column);
        return;
    }

    gboolean numeric = column->content == FIB_SHOWS_ID || column->content == FIB_SHOWS_MEASURE;
    GtkWidget *cell =
        g_object_new (GTK_TYPE_INSCRIPTION, "min-chars", column->width_chars, "nat-chars",
                      column->width_chars, "xalign", numeric ? 1.0 : 0.0, "hexpand", TRUE, "valign",
                      GTK_ALIGN_CENTER, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);

    if (column->content == FIB_SHOWS_IMAGE)
        gtk_inscription_set_text_overflow (GTK_INSCRIPTION (cell), GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_START);
    if (column->content == FIB_SHOWS_CLASS) {
        GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
        gtk_box_append (GTK_BOX (box), fib_swatch_new ((FibColour){ 0 }));
        gtk_box_append (GTK_BOX (box), cell);
        cell = box;
    }
    give_cell (item, cell, column);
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
add_column (GtkColumnView *view, const char *title, FibTableColumn description)
{
    FibTableColumn *column = g_memdup2 (&description, sizeof description);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
    g_autoptr (GtkColumnViewColumn) added = gtk_column_view_column_new (title, factory);
    g_autoptr (GtkSorter) sorter = GTK_SORTER (gtk_custom_sorter_new (answer_probe, column, NULL));

    g_object_set_data_full (G_OBJECT (added), "column", column, g_free);
    g_signal_connect (factory, "setup", G_CALLBACK (on_setup), column);
    g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
    g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
    gtk_column_view_column_set_sorter (added, sorter);
    gtk_column_view_column_set_expand (added, column->content == FIB_SHOWS_REMARK);
    gtk_column_view_append_column (view, added);

    g_autofree char *tooltip = column->measure ? fib_measure_explain (column->measure) : NULL;
    if (column->content == FIB_SHOWS_MARK)
        tooltip = g_strdup (_ ("To review, worst first; then those with a note or changed by hand"));
    fib_column_view_dress_last_title (view, column->content == FIB_SHOWS_ID || column->measure, tooltip);
}

static const FibMeasure *
measure_at (GtkColumnView *view, guint index)
{
    g_autoptr (GObject) column = g_list_model_get_item (gtk_column_view_get_columns (view), index);
    return ((const FibTableColumn *) g_object_get_data (column, "column"))->measure;
}

/* Borrowed; NULL if the measure has none. */
static GtkColumnViewColumn *
column_of (GtkColumnView *view, const FibMeasure *measure)
{
    GListModel *columns = gtk_column_view_get_columns (view);

    for (guint i = 0; i < g_list_model_get_n_items (columns); i++) {
        g_autoptr (GtkColumnViewColumn) each = g_list_model_get_item (columns, i);

        if (measure_at (view, i) == measure)
            return each;
    }
    return NULL;
}

gboolean
fib_table_columns_has (GtkColumnView *view, const FibMeasure *measure)
{
    return column_of (view, measure) != NULL;
}

static void
add_measure (GtkColumnView *view, const FibMeasure *measure)
{
    if (measure && !column_of (view, measure))
        add_column (view, NULL, (FibTableColumn){ FIB_SHOWS_MEASURE, measure, MEASURE_CHARS });
}

static void
remember_measures (GtkColumnView *view)
{
    GVariantBuilder ids;

    g_variant_builder_init (&ids, G_VARIANT_TYPE_STRING_ARRAY);
    for (guint i = 0; i < g_list_model_get_n_items (gtk_column_view_get_columns (view)); i++)
        if (measure_at (view, i))
            g_variant_builder_add (&ids, "s", measure_at (view, i)->id);
    g_settings_set_value (fib_settings (), "table-columns",
                          g_variant_new_maybe (NULL, g_variant_builder_end (&ids)));
}

static void
add_remembered_measures (GtkColumnView *view)
{
    g_autoptr (GVariant) setting = g_settings_get_value (fib_settings (), "table-columns");
    g_autoptr (GVariant) chosen = g_variant_get_maybe (setting);
    g_autofree const char **ids = chosen ? g_variant_get_strv (chosen, NULL) : NULL;

    for (const char **id = ids; id && *id; id++)
        add_measure (view, fib_measure_find (*id));
    for (guint i = 0; !chosen && i < fib_measure_count (); i++)
        if (fib_measure_at (i)->headline)
            add_measure (view, fib_measure_at (i));
}

void
fib_table_columns_show (GtkColumnView *view, const FibMeasure *measure, gboolean shown)
{
    if (shown) {
        add_measure (view, measure);
        gtk_column_view_insert_column (view, FIRST_MEASURE, column_of (view, measure));
    } else if (column_of (view, measure)) {
        gtk_column_view_remove_column (view, column_of (view, measure));
    }
    remember_measures (view);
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
    add_column (view, _ ("Id"), (FibTableColumn){ FIB_SHOWS_ID, NULL, ID_CHARS });
    add_column (view, "!", (FibTableColumn){ FIB_SHOWS_MARK });
    add_column (view, _ ("Image"), (FibTableColumn){ FIB_SHOWS_IMAGE, NULL, IMAGE_CHARS });
    add_column (view, _ ("Class"), (FibTableColumn){ FIB_SHOWS_CLASS, NULL, 9 });
    add_remembered_measures (view);
    add_column (view, _ ("Remark"), (FibTableColumn){ FIB_SHOWS_REMARK, NULL, 24 });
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
        const FibTableColumn *column = g_object_get_data (G_OBJECT (each), "column");

        if (column->measure) {
            g_autofree char *title = measure_title (column->measure, calibrated);
            gtk_column_view_column_set_title (each, title);
        }
    }
}
