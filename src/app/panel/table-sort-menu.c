#include "app/panel/table-sort-menu.h"

#include "app/panel/table-columns.h"

#include <glib/gi18n.h>

static gboolean
is_descending (GtkColumnView *view)
{
    FibSorting sorting = fib_table_columns_get_sorting (view);
    return sorting.count > 0 && sorting.keys[0].descending;
}

/* Unless it is told otherwise, the table goes by its first column. */
static guint
find_sorted (GtkColumnView *view)
{
    GListModel *columns = gtk_column_view_get_columns (view);
    FibSorting sorting = fib_table_columns_get_sorting (view);

    for (guint i = 0; sorting.count > 0 && i < g_list_model_get_n_items (columns); i++) {
        g_autoptr (GObject) each = g_list_model_get_item (columns, i);
        const FibTableColumn *column = g_object_get_data (each, "column");

        if (column->content == sorting.keys[0].column.content &&
            column->measure == sorting.keys[0].column.measure)
            return i;
    }
    return 0;
}

static void
sort (GtkColumnView *view, guint position, gboolean descending)
{
    g_autoptr (GtkColumnViewColumn) column =
        g_list_model_get_item (gtk_column_view_get_columns (view), position);

    gtk_column_view_sort_by_column (view, column, descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

static void
on_column (GSimpleAction *action, GVariant *position, gpointer view)
{
    sort (view, g_variant_get_int32 (position), is_descending (view));
}

static void
on_descending (GSimpleAction *action, GVariant *descending, gpointer view)
{
    sort (view, find_sorted (view), g_variant_get_boolean (descending));
}

static const char *
label_of (GtkColumnViewColumn *each)
{
    const FibTableColumn *column = g_object_get_data (G_OBJECT (each), "column");

    if (column->content == FIB_SHOWS_MARK)
        return _ ("Doubts and notes");
    return column->measure ? _ (column->measure->label) : gtk_column_view_column_get_title (each);
}

static GMenuModel *
list_columns (GtkColumnView *view)
{
    GListModel *columns = gtk_column_view_get_columns (view);
    GMenu *section = g_menu_new ();

    for (guint i = 0; i < g_list_model_get_n_items (columns); i++) {
        g_autoptr (GtkColumnViewColumn) each = g_list_model_get_item (columns, i);
        g_autofree char *action = g_strdup_printf ("sort.column(%u)", i);

        if (gtk_column_view_column_get_visible (each))
            g_menu_append (section, label_of (each), action);
    }
    return G_MENU_MODEL (section);
}

static void
fill_menu (GtkMenuButton *button, gpointer view)
{
    GActionMap *actions = g_object_get_data (G_OBJECT (button), "actions");
    g_autoptr (GMenuModel) columns = list_columns (view);
    g_autoptr (GMenu) menu = g_menu_new ();

    g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "column")),
                               g_variant_new_int32 ((int) find_sorted (view)));
    g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "descending")),
                               g_variant_new_boolean (is_descending (view)));
    g_menu_append (menu, _ ("_Descending"), "sort.descending");
    g_menu_append_section (menu, NULL, columns);
    gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
fib_table_sort_menu_attach (GtkMenuButton *button, GtkColumnView *view)
{
    static const GActionEntry entries[] = {
        { "column", NULL, "i", "0", on_column },
        { "descending", NULL, NULL, "false", on_descending },
    };
    GSimpleActionGroup *actions = g_simple_action_group_new ();

    g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), view);
    gtk_widget_insert_action_group (GTK_WIDGET (button), "sort", G_ACTION_GROUP (actions));
    g_object_set_data_full (G_OBJECT (button), "actions", actions, g_object_unref);
    gtk_menu_button_set_create_popup_func (button, fill_menu, view, NULL);
}
