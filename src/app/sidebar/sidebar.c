#include "app/sidebar/sidebar.h"

#include "app/sidebar/level-chart.h"
#include "app/sidebar/param-row.h"
#include "base/number.h"

#include <glib/gi18n.h>

struct _FibSidebar {
    AdwBin parent;

    GtkBox *groups;
    AdwPreferencesGroup *image_group;
    AdwActionRow *pixel_size_row;
    GtkEditable *pixel_size;
    GtkWidget *chart_row, *reset;
    FibLevelChart *chart;

    FibSession *session; /* the window keeps it */
};

G_DEFINE_FINAL_TYPE (FibSidebar, fib_sidebar, ADW_TYPE_BIN)

static char *
format_pixel_size (const FibDocument *document)
{
    return document->pixel_size_um > 0 ? g_strdup_printf ("%.6g", document->pixel_size_um) : g_strdup ("");
}

static const char *
origin_of_pixel_size (const FibDocument *document)
{
    if (document->pixel_size_um == 0)
        return _("Measuring in pixels");
    if (document->pixel_size_um != document->source->pixel_size_um)
        return _("Set by hand");
    return document->source->pixel_size_source;
}

static void
on_document_changed (FibSidebar *self)
{
    const FibDocument *document = fib_session_get_document (self->session);
    if (!document)
        return;

    g_autofree char *text = format_pixel_size (document);
    const char *origin = origin_of_pixel_size (document);
    FibRecipe standard = fib_recipe_default ();

    if (!g_str_equal (text, gtk_editable_get_text (self->pixel_size)))
        gtk_editable_set_text (self->pixel_size, text);
    gtk_widget_remove_css_class (GTK_WIDGET (self->pixel_size), "error");
    adw_action_row_set_subtitle (self->pixel_size_row, origin ? origin : "");
    gtk_widget_set_sensitive (self->reset, !fib_recipe_equal (&document->recipe, &standard));
}

static void
on_pixel_size_entered (FibSidebar *self)
{
    const FibDocument *document = fib_session_get_document (self->session);
    if (!document || !gtk_widget_get_mapped (GTK_WIDGET (self)))
        return;

    g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->pixel_size)));
    g_autofree char *shown = format_pixel_size (document);
    double size = 0;

    if (*text && !(fib_number_parse (text, &size) && size >= FIB_LEAST_PIXEL_SIZE_UM &&
                   size <= FIB_MOST_PIXEL_SIZE_UM)) {
        gtk_widget_add_css_class (GTK_WIDGET (self->pixel_size), "error");
        adw_action_row_set_subtitle (self->pixel_size_row, _("Not a size in µm"));
        return;
    }
    /* What is shown is rounded, and must not replace the file's exact size. */
    if (!g_str_equal (text, shown))
        fib_session_set_pixel_size (self->session, size);
    on_document_changed (self);
}

static void
on_reset (FibSidebar *self)
{
    FibRecipe standard = fib_recipe_default ();
    fib_session_set_recipe (self->session, &standard);
}

static void
add_group (FibSidebar *self, FibParamGroup which)
{
    AdwPreferencesGroup *group = self->image_group;
    g_autofree char *title = g_markup_escape_text (fib_param_group_label (which), -1);

    if (which != FIB_GROUP_IMAGE) {
        group = ADW_PREFERENCES_GROUP (adw_preferences_group_new ());
        gtk_box_append (self->groups, GTK_WIDGET (group));
    }
    adw_preferences_group_set_title (group, title);
    if (which == FIB_GROUP_THRESHOLD)
        adw_preferences_group_add (group, self->chart_row);
    for (FibParam param = 0; param < FIB_PARAM_COUNT; param++)
        if (fib_param_info (param)->group == which)
            adw_preferences_group_add (group, fib_param_row_new (self->session, param));
}

void
fib_sidebar_set_session (FibSidebar *self, FibSession *session)
{
    self->session = session;
    for (FibParamGroup group = 0; group < FIB_GROUP_COUNT; group++)
        add_group (self, group);
    fib_level_chart_set_session (self->chart, session);
    g_signal_connect_object (session, "document-changed", G_CALLBACK (on_document_changed), self,
                             G_CONNECT_SWAPPED);
}

static void
fib_sidebar_class_init (FibSidebarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

    g_type_ensure (FIB_TYPE_LEVEL_CHART);
    gtk_widget_class_set_template_from_resource (widget_class, "/org/fibresect/Fibresect/sidebar.ui");
    gtk_widget_class_bind_template_child (widget_class, FibSidebar, groups);
    gtk_widget_class_bind_template_child (widget_class, FibSidebar, image_group);
    gtk_widget_class_bind_template_child (widget_class, FibSidebar, pixel_size_row);
    gtk_widget_class_bind_template_child (widget_class, FibSidebar, pixel_size);
    gtk_widget_class_bind_template_child (widget_class, FibSidebar, chart_row);
    gtk_widget_class_bind_template_child (widget_class, FibSidebar, chart);
    gtk_widget_class_bind_template_child (widget_class, FibSidebar, reset);
    gtk_widget_class_bind_template_callback (widget_class, on_pixel_size_entered);
    gtk_widget_class_bind_template_callback (widget_class, on_reset);
}

static void
fib_sidebar_init (FibSidebar *self)
{
    gtk_widget_init_template (GTK_WIDGET (self));
}
