#include "app/tools/toolbox.h"

#include <glib/gi18n.h>

#define PROPERTY_TOOL 1

struct _FibToolbox {
    AdwBin parent;

    GtkBox *bar; /* over the canvas */
    GtkLabel *hint;

    const FibTool *chosen;
    const FibTool *working; /* the chosen one, unless the stroke began on another's handle */
    FibStroke stroke;
    FibSource *source; /* that the stroke lies on */
};

G_DEFINE_FINAL_TYPE (FibToolbox, fib_toolbox, ADW_TYPE_BIN)

static void
stroke_changed (FibToolbox *self)
{
    if (self->working->changed)
        self->working->changed (&self->stroke);
    if (self->working->draw)
        gtk_widget_queue_draw (GTK_WIDGET (self->stroke.canvas));
}

void
fib_toolbox_drop_stroke (FibToolbox *self)
{
    g_array_set_size (self->stroke.points, 0);
    self->stroke.held = FALSE;
    stroke_changed (self);
    self->working = self->chosen;
}

static void
choose (FibToolbox *self, const FibTool *tool)
{
    GtkWidget *canvas = GTK_WIDGET (self->stroke.canvas);

    fib_toolbox_drop_stroke (self);
    self->chosen = self->working = tool;
    gtk_widget_grab_focus (canvas);
    if (self->stroke.controls)
        gtk_box_remove (self->bar, self->stroke.controls);
    self->stroke.controls = tool->new_controls ? tool->new_controls (&self->stroke) : NULL;
    if (self->stroke.controls)
        gtk_box_append (self->bar, self->stroke.controls);
    gtk_label_set_text (self->hint, _(tool->hint));
    gtk_widget_set_visible (GTK_WIDGET (self->bar), tool != fib_tools ()[0]);
    gtk_widget_set_cursor_from_name (canvas, tool->cursor);
    gtk_widget_queue_draw (canvas);
}

static const FibTool *
tool_at (FibToolbox *self, FibPoint point)
{
    for (const FibTool *const *tool = fib_tools (); self->source && self->chosen->pans && *tool; tool++)
        if ((*tool)->has_handle_at && (*tool)->has_handle_at (&self->stroke, point))
            return *tool;
    return self->chosen;
}

void
fib_toolbox_hover (FibToolbox *self, FibPoint point)
{
    GtkWidget *canvas = GTK_WIDGET (self->stroke.canvas);
    GdkCursor *cursor = gtk_widget_get_cursor (canvas);
    const char *name = tool_at (self, point)->cursor;

    if (!cursor || g_strcmp0 (gdk_cursor_get_name (cursor), name) != 0)
        gtk_widget_set_cursor_from_name (canvas, name);
}

void
fib_toolbox_press (FibToolbox *self, FibPoint point, gboolean modified)
{
    g_array_set_size (self->stroke.points, 0);
    self->working = tool_at (self, point);
    self->stroke.held = TRUE;
    self->stroke.modified = modified;
    fib_toolbox_drag (self, point);
}

void
fib_toolbox_drag (FibToolbox *self, FibPoint point)
{
    FibPoint in_image = fib_canvas_to_image (self->stroke.canvas, point);

    if (self->stroke.held) {
        g_array_append_val (self->stroke.points, in_image);
        stroke_changed (self);
    }
}

void
fib_toolbox_release (FibToolbox *self)
{
    if (!self->stroke.held)
        return;
    self->stroke.held = FALSE;
    if (self->working->release)
        self->working->release (&self->stroke);
    if (self->working != self->chosen)
        fib_toolbox_drop_stroke (self);
    gtk_widget_queue_draw (GTK_WIDGET (self->stroke.canvas));
}

gboolean
fib_toolbox_pans (FibToolbox *self)
{
    return self->stroke.held && self->working->pans;
}

gboolean
fib_toolbox_escape (FibToolbox *self)
{
    if (self->stroke.held)
        fib_toolbox_drop_stroke (self);
    else if (self->chosen != fib_tools ()[0])
        g_object_set (self, "tool", fib_tools ()[0]->name, NULL);
    else
        return FALSE;
    return TRUE;
}

static void
on_draw_over (FibToolbox *self, cairo_t *cr)
{
    for (const FibTool *const *tool = fib_tools (); *tool; tool++)
        if (*tool != self->working && (*tool)->draw_handle)
            (*tool)->draw_handle (&self->stroke, cr);
    if (self->working->draw)
        self->working->draw (&self->stroke, cr);
}

static void
on_picture_changed (FibToolbox *self, FibSession *session)
{
    FibSource *source = fib_session_get_shown_document (session)->source;

    if (source == self->source) {
        stroke_changed (self);
        return;
    }
    g_clear_pointer (&self->source, fib_source_unref);
    self->source = fib_source_ref (source);
    fib_toolbox_drop_stroke (self);
}

void
fib_toolbox_attach (FibToolbox *self, FibSession *session, FibCanvas *canvas, GtkOverlay *overlay)
{
    self->stroke.session = session;
    self->stroke.canvas = canvas;
    self->hint = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0, "can-target",
                               FALSE, NULL);
    self->bar = g_object_new (GTK_TYPE_BOX, "spacing", 12, "halign", GTK_ALIGN_CENTER, "valign",
                              GTK_ALIGN_START, "visible", FALSE, NULL);
    gtk_widget_add_css_class (GTK_WIDGET (self->bar), "osd");
    gtk_widget_add_css_class (GTK_WIDGET (self->bar), "plate");
    gtk_box_append (self->bar, GTK_WIDGET (self->hint));
    gtk_overlay_add_overlay (overlay, GTK_WIDGET (self->bar));
    g_signal_connect_object (canvas, "draw-over", G_CALLBACK (on_draw_over), self, G_CONNECT_SWAPPED);
    g_signal_connect_object (session, "picture-changed", G_CALLBACK (on_picture_changed), self,
                             G_CONNECT_SWAPPED);
}

static void
fib_toolbox_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
    g_value_set_string (value, FIB_TOOLBOX (object)->chosen->name);
}

static void
fib_toolbox_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
    for (const FibTool *const *tool = fib_tools (); *tool; tool++)
        if (g_strcmp0 ((*tool)->name, g_value_get_string (value)) == 0)
            choose (FIB_TOOLBOX (object), *tool);
}

static void
fib_toolbox_finalize (GObject *object)
{
    FibToolbox *self = FIB_TOOLBOX (object);

    g_array_unref (self->stroke.points);
    g_clear_pointer (&self->source, fib_source_unref);
    G_OBJECT_CLASS (fib_toolbox_parent_class)->finalize (object);
}

static void
fib_toolbox_class_init (FibToolboxClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS (class);

    object_class->get_property = fib_toolbox_get_property;
    object_class->set_property = fib_toolbox_set_property;
    object_class->finalize = fib_toolbox_finalize;
    g_object_class_install_property (
        object_class, PROPERTY_TOOL,
        g_param_spec_string ("tool", NULL, NULL, NULL, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
}

static GtkWidget *
new_button (const FibTool *tool)
{
    g_autofree char *tooltip =
        g_strdup_printf ("%s (%c)\n%s", _(tool->label), g_ascii_toupper (*tool->key), _(tool->hint));
    GtkWidget *button =
        g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", tool->icon, "tooltip-text", tooltip, NULL);

    gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", tool->name);
    gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.tool");
    gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    _(tool->label), -1);
    gtk_widget_set_name (button, tool->name);
    return button;
}

static void
fib_toolbox_init (FibToolbox *self)
{
    GtkWidget *buttons = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

    self->chosen = self->working = fib_tools ()[0];
    self->stroke.points = g_array_new (FALSE, FALSE, sizeof (FibPoint));
    gtk_widget_add_css_class (buttons, "toolbar");
    for (const FibTool *const *tool = fib_tools (); *tool; tool++)
        gtk_box_append (GTK_BOX (buttons), new_button (*tool));
    adw_bin_set_child (ADW_BIN (self), buttons);
}
