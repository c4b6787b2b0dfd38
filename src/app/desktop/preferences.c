#include "app/desktop/preferences.h"

#include "app/accessible.h"
#include "app/desktop/recent.h"
#include "app/desktop/settings.h"

#include <glib/gi18n.h>

#define GPU_VARIABLE "FIBRESECT_GPU"

static gboolean
environment_chooses_renderer (void)
{
    return g_object_get_data (G_OBJECT (g_application_get_default ()), "renderer-is-given") != NULL;
}

static void
apply_colour_scheme (GSettings *settings)
{
    static const AdwColorScheme schemes[] = { ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                              ADW_COLOR_SCHEME_FORCE_DARK };

    adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                        schemes[g_settings_get_enum (settings, "colour-scheme")]);
}

static void
apply_renderer (GSettings *settings)
{
    if (!environment_chooses_renderer ())
        g_setenv (GPU_VARIABLE, g_settings_get_boolean (settings, "software-renderer") ? "software" : "",
                  TRUE);
}

static void
on_startup (void)
{
    g_signal_connect (fib_settings (), "changed::colour-scheme", G_CALLBACK (apply_colour_scheme), NULL);
    g_signal_connect (fib_settings (), "changed::software-renderer", G_CALLBACK (apply_renderer), NULL);
    apply_colour_scheme (fib_settings ());
    apply_renderer (fib_settings ());
}

void
fib_preferences_apply (AdwApplication *application)
{
    const char *given = g_getenv (GPU_VARIABLE);

    g_object_set_data (G_OBJECT (application), "renderer-is-given", GINT_TO_POINTER (given && *given));
    /* Adding a variable may move the environment under another thread's feet; glibc changes one in place. */
    g_setenv (GPU_VARIABLE, "", FALSE);
    g_signal_connect (application, "startup", G_CALLBACK (on_startup), NULL);
}

static void
show_choice (AdwComboRow *row, const char *key)
{
    adw_combo_row_set_selected (row, g_settings_get_enum (fib_settings (), key));
}

static void
on_chosen (AdwComboRow *row, GParamSpec *property, const char *key)
{
    int chosen = (int) adw_combo_row_get_selected (row);

    if (chosen >= 0 && chosen != g_settings_get_enum (fib_settings (), key))
        g_settings_set_enum (fib_settings (), key, chosen);
}

/* The row's id is the key, and its items are in the order of the key's values. */
static void
bind_choice (GtkBuilder *builder, const char *key)
{
    GObject *row = gtk_builder_get_object (builder, key);
    g_autofree char *signal = g_strconcat ("changed::", key, NULL);

    g_signal_connect_object (fib_settings (), signal, G_CALLBACK (show_choice), row, G_CONNECT_SWAPPED);
    show_choice (ADW_COMBO_ROW (row), key);
    g_signal_connect (row, "notify::selected", G_CALLBACK (on_chosen), (gpointer) key);
}

static void
update_clear (GtkWidget *button)
{
    g_autoptr (GPtrArray) files = fib_recent_list ();
    gtk_widget_set_sensitive (button, files->len > 0);
}

void
fib_preferences_show (GtkWindow *parent)
{
    g_autoptr (GtkBuilder) builder =
        gtk_builder_new_from_resource ("/org/fibresect/Fibresect/preferences.ui");
    GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
    GtkWidget *clear = GTK_WIDGET (gtk_builder_get_object (builder, "clear"));

    bind_choice (builder, "colour-scheme");
    bind_choice (builder, "csv-decimal-mark");
    fib_set_accessible_name (gtk_builder_get_object (builder, "operator"), _ ("Operator of new samples"));
    g_settings_bind (fib_settings (), "operator", gtk_builder_get_object (builder, "operator"), "text",
                     G_SETTINGS_BIND_DEFAULT);
    g_settings_bind (fib_settings (), "software-renderer", gtk_builder_get_object (builder, "software"),
                     "active", G_SETTINGS_BIND_DEFAULT);
    if (environment_chooses_renderer ())
        g_object_set (gtk_builder_get_object (builder, "software_row"), "sensitive", FALSE, "subtitle",
                      _ ("FIBRESECT_GPU in the environment decides this"), NULL);
    g_signal_connect (clear, "clicked", fib_recent_clear, NULL);
    g_signal_connect_object (fib_settings (), "changed::recent-files", G_CALLBACK (update_clear), clear,
                             G_CONNECT_SWAPPED);
    update_clear (clear);
    gtk_window_set_transient_for (window, parent);
    fib_set_accessible_name (gtk_builder_get_object (builder, "operator"), _ ("Operator of new samples"));
    gtk_window_present (window);
}
