#include "app/desktop/layout.h"

#include "app/desktop/settings.h"

typedef struct {
    GtkPaned *paned;
    GtkWidget *child;
    GtkPackType side;
    const char *size_key, *shown_key;
    int size;        /* 0 until the handle has been moved */
    gboolean placed; /* the handle stands where `size` says, so a move is the user's */
} Pane;

/* A value that another program has put out of range reads as the default; ours must never be. */
static void
store (const char *key, GVariant *floating)
{
    g_autoptr (GVariant) value = g_variant_ref_sink (floating);
    g_autoptr (GVariant) before = g_settings_get_value (fib_settings (), key);
    g_autoptr (GSettingsSchema) schema = NULL;

    g_object_get (fib_settings (), "settings-schema", &schema, NULL);
    g_autoptr (GSettingsSchemaKey) rules = g_settings_schema_get_key (schema, key);
    if (!g_variant_equal (value, before) && g_settings_schema_key_range_check (rules, value))
        g_settings_set_value (fib_settings (), key, value);
}

static void
store_window (GtkWindow *window)
{
    int width = 0, height = 0;

    gtk_window_get_default_size (window, &width, &height);
    store ("window-width", g_variant_new_int32 (width));
    store ("window-height", g_variant_new_int32 (height));
    store ("window-maximised", g_variant_new_boolean (gtk_window_is_maximized (window)));
}

/* Which monitor a window will open on is not known beforehand. */
static GdkRectangle
largest_monitor (GdkDisplay *display)
{
    GListModel *monitors = gdk_display_get_monitors (display);
    GdkRectangle largest = { 0 };

    for (guint i = 0; i < g_list_model_get_n_items (monitors); i++) {
        g_autoptr (GdkMonitor) monitor = g_list_model_get_item (monitors, i);
        GdkRectangle area;

        gdk_monitor_get_geometry (monitor, &area);
        if (area.width * area.height > largest.width * largest.height)
            largest = area;
    }
    return largest;
}

void
fib_layout_keep_window (GtkWindow *window)
{
    GdkRectangle room = largest_monitor (gtk_widget_get_display (GTK_WIDGET (window)));
    int width = g_settings_get_int (fib_settings (), "window-width"),
        height = g_settings_get_int (fib_settings (), "window-height");

    gtk_window_set_default_size (window, room.width ? MIN (width, room.width) : width,
                                 room.height ? MIN (height, room.height) : height);
    if (g_settings_get_boolean (fib_settings (), "window-maximised"))
        gtk_window_maximize (window);
    g_signal_connect (window, "unmap", G_CALLBACK (store_window), NULL);
}

static int
length_of (const Pane *pane)
{
    return gtk_widget_get_size (GTK_WIDGET (pane->paned),
                                gtk_orientable_get_orientation (GTK_ORIENTABLE (pane->paned)));
}

/* Turns a position of the handle into the child's size, and back. */
static int
mirror (const Pane *pane, int distance)
{
    return pane->side == GTK_PACK_START ? distance : MAX (length_of (pane) - distance, 0);
}

static void
on_moved (Pane *pane)
{
    gboolean moved = FALSE;

    g_object_get (pane->paned, "position-set", &moved, NULL);
    if (moved && pane->placed && gtk_widget_get_mapped (pane->child))
        pane->size = mirror (pane, gtk_paned_get_position (pane->paned));
}

/* GtkPaned keeps both children at their least sizes, whatever it is asked. */
static gboolean
place_handle (GtkWidget *child, GdkFrameClock *clock, gpointer data)
{
    Pane *pane = data;

    if (pane->side == GTK_PACK_END && length_of (pane) == 0)
        return G_SOURCE_CONTINUE;
    if (pane->size > 0)
        gtk_paned_set_position (pane->paned, mirror (pane, pane->size));
    pane->placed = TRUE;
    return G_SOURCE_REMOVE;
}

static void
on_child_mapped (Pane *pane)
{
    if (!pane->placed)
        gtk_widget_add_tick_callback (pane->child, place_handle, pane, NULL);
}

static void
store_pane (const Pane *pane)
{
    store (pane->size_key, g_variant_new_int32 (pane->size));
    if (pane->shown_key)
        store (pane->shown_key, g_variant_new_boolean (gtk_widget_get_visible (pane->child)));
}

void
fib_layout_keep_pane (GtkPaned *paned, GtkPackType side, const char *size_key, const char *shown_key)
{
    GtkWidget *child =
        side == GTK_PACK_START ? gtk_paned_get_start_child (paned) : gtk_paned_get_end_child (paned);
    Pane *pane = g_new (Pane, 1);

    *pane = (Pane){ paned, child, side, size_key, shown_key, g_settings_get_int (fib_settings (), size_key) };
    g_object_set_data_full (G_OBJECT (paned), size_key, pane, g_free);
    if (shown_key)
        gtk_widget_set_visible (child, g_settings_get_boolean (fib_settings (), shown_key));
    g_signal_connect_swapped (child, "map", G_CALLBACK (on_child_mapped), pane);
    g_signal_connect_swapped (paned, "notify::position", G_CALLBACK (on_moved), pane);
    g_signal_connect_swapped (paned, "unmap", G_CALLBACK (store_pane), pane);
}
