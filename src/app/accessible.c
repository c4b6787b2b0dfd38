#include "app/accessible.h"

#include <adwaita.h>

/* A label yields to the relation, which GTK sets up for some widgets by itself. */
static void
set_label (gpointer widget, const char *label)
{
    gtk_accessible_reset_relation (widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

/* The focus goes to a button within, which GTK 4.8 leaves nameless and later releases name by the choice
 * alone. */
static void
name_drop_down (GtkDropDown *drop_down)
{
    const char *name = g_object_get_data (G_OBJECT (drop_down), "accessible-name");
    GtkStringObject *chosen = gtk_drop_down_get_selected_item (drop_down);
    GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (drop_down));

    if (!chosen || !button)
        return;

    g_autofree char *label = g_strdup_printf ("%s: %s", name, gtk_string_object_get_string (chosen));
    set_label (drop_down, label);
    set_label (button, label);
}

void
fib_set_accessible_name (gpointer widget, const char *name)
{
    if (!GTK_IS_DROP_DOWN (widget)) {
        /* libadwaita 1.2 names an entry row, but not the text that has the focus. */
        set_label (ADW_IS_ENTRY_ROW (widget) ? gtk_editable_get_delegate (widget) : widget, name);
        return;
    }
    if (!g_object_get_data (widget, "accessible-name"))
        g_signal_connect (widget, "notify::selected-item", G_CALLBACK (name_drop_down), NULL);
    g_object_set_data_full (widget, "accessible-name", g_strdup (name), g_free);
    name_drop_down (widget);
}
