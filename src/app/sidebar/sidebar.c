#include "app/sidebar/sidebar.h"

#include "app/sidebar/image-group.h"
#include "app/sidebar/level-chart.h"
#include "app/sidebar/param-row.h"

struct _FibSidebar {
    AdwBin parent;

    GtkBox *groups;
    FibImageGroup *image_group;
    GtkWidget *clean_group;
    GtkWidget *chart_row, *reset;
    FibLevelChart *chart;

    FibSession *session; /* the window keeps it */
};

G_DEFINE_FINAL_TYPE (FibSidebar, fib_sidebar, ADW_TYPE_BIN)

static void
on_document_changed (FibSidebar *self)
{
    const FibDocument *document = fib_session_get_document (self->session);
    FibRecipe standard = fib_recipe_automatic ();

    if (document) {
        gtk_widget_set_sensitive (self->reset, !fib_recipe_equal (&document->recipe, &standard));
        gtk_widget_set_sensitive (self->clean_group, !document->mask);
    }
}

static void
on_reset (FibSidebar *self)
{
    FibRecipe standard = fib_recipe_automatic ();
    fib_session_set_recipe (self->session, &standard);
}

static void
add_group (FibSidebar *self, FibParamGroup which)
{
    AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP (self->image_group);
    g_autofree char *title = g_markup_escape_text (fib_param_group_label (which), -1);

    if (which != FIB_GROUP_IMAGE) {
        group = ADW_PREFERENCES_GROUP (adw_preferences_group_new ());
        gtk_box_append (self->groups, GTK_WIDGET (group));
    }
    adw_preferences_group_set_title (group, title);
    if (which == FIB_GROUP_CLEAN)
        self->clean_group = GTK_WIDGET (group);
    if (which == FIB_GROUP_THRESHOLD)
        adw_preferences_group_add (group, self->chart_row);
    for (FibParam param = 0; param < FIB_PARAM_COUNT; param++)
        if (fib_param_info (param)->group == which)
            adw_preferences_group_add (group, fib_param_row_new (self->session, param));
}

static gboolean
is_rarely_used (FibParamGroup group)
{
    return group == FIB_GROUP_ARTEFACTS || group == FIB_GROUP_FILTER || group == FIB_GROUP_MEASURE;
}

static void
hide_if_empty (GtkWidget *row, FibSession *session)
{
    const FibDocument *document = fib_session_get_document (session);
    FibParamGroup group = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (row), "group"));
    gboolean any = FALSE;

    for (FibParam param = 0; document && param < FIB_PARAM_COUNT; param++)
        any |= fib_param_info (param)->group == group && fib_recipe_applies (&document->recipe, param);
    gtk_widget_set_visible (row, any);
}

static GtkWidget *
new_folded_group (FibSidebar *self, FibParamGroup which)
{
    AdwExpanderRow *row = g_object_new (ADW_TYPE_EXPANDER_ROW, "use-markup", FALSE, "title",
                                        fib_param_group_label (which), NULL);

    for (FibParam param = 0; param < FIB_PARAM_COUNT; param++)
        if (fib_param_info (param)->group == which)
            adw_expander_row_add_row (row, fib_param_row_new (self->session, param));
    g_object_set_data (G_OBJECT (row), "group", GINT_TO_POINTER (which));
    g_signal_connect_object (self->session, "document-changed", G_CALLBACK (hide_if_empty), row,
                             G_CONNECT_SWAPPED);
    return GTK_WIDGET (row);
}

void
fib_sidebar_focus_pixel_size (FibSidebar *self)
{
    fib_image_group_focus_pixel_size (self->image_group);
}

void
fib_sidebar_set_session (FibSidebar *self, FibSession *session)
{
    GtkWidget *folded = adw_preferences_group_new ();

    self->session = session;
    for (FibParamGroup group = 0; group < FIB_GROUP_COUNT; group++)
        if (is_rarely_used (group))
            adw_preferences_group_add (ADW_PREFERENCES_GROUP (folded), new_folded_group (self, group));
        else
            add_group (self, group);
    gtk_box_append (self->groups, folded);
    fib_image_group_set_session (self->image_group, session);
    fib_level_chart_set_session (self->chart, session);
    g_signal_connect_object (session, "document-changed", G_CALLBACK (on_document_changed), self,
                             G_CONNECT_SWAPPED);
}

static void
fib_sidebar_class_init (FibSidebarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

    g_type_ensure (FIB_TYPE_IMAGE_GROUP);
    g_type_ensure (FIB_TYPE_LEVEL_CHART);
    gtk_widget_class_set_template_from_resource (widget_class, "/org/fibresect/Fibresect/sidebar.ui");
    gtk_widget_class_bind_template_child (widget_class, FibSidebar, groups);
    gtk_widget_class_bind_template_child (widget_class, FibSidebar, image_group);
    gtk_widget_class_bind_template_child (widget_class, FibSidebar, chart_row);
    gtk_widget_class_bind_template_child (widget_class, FibSidebar, chart);
    gtk_widget_class_bind_template_child (widget_class, FibSidebar, reset);
    gtk_widget_class_bind_template_callback (widget_class, on_reset);
}

static void
fib_sidebar_init (FibSidebar *self)
{
    gtk_widget_init_template (GTK_WIDGET (self));
}
