#include "app/sidebar/level-chart.h"

#include "app/compat.h"
#include "model/palette.h"

#define KNOB_RADIUS 6

/* Room below the bars for the numbers. */
#define AXIS_HEIGHT 22

struct _FibLevelChart {
    GtkWidget parent;

    FibSession *session; /* the window keeps it */
};

G_DEFINE_FINAL_TYPE (FibLevelChart, fib_level_chart, GTK_TYPE_WIDGET)

static const FibLevels *
get_levels (FibLevelChart *self)
{
    const FibPicture *picture = fib_session_get_picture (self->session);
    return picture && picture->result->levels.high > picture->result->levels.low ? &picture->result->levels
                                                                                 : NULL;
}

static double
get_threshold (FibLevelChart *self)
{
    double preview = fib_session_get_preview_threshold (self->session);
    return isnan (preview) ? get_levels (self)->threshold : preview;
}

/* A power of ten that gives a hundred places or more, but no fraction of a level that a file cannot hold. */
static double
level_step (FibLevelChart *self)
{
    const FibLevels *levels = get_levels (self);
    double step = pow (10, floor (log10 ((levels->high - levels->low) / 100)));
    return fib_session_get_shown_document (self->session)->source->grey->type == FIB_PIXEL_F32
               ? step
               : MAX (1, step);
}

static void
set_threshold (FibLevelChart *self, double level)
{
    const FibLevels *levels = get_levels (self);
    FibRecipe recipe = fib_session_get_document (self->session)->recipe;
    double step = level_step (self), steps = round (CLAMP (level, levels->low, levels->high) / step);

    recipe.value[FIB_PARAM_THRESHOLD_METHOD] = FIB_THRESHOLD_MANUAL;
    recipe.value[FIB_PARAM_THRESHOLD_LEVEL] = step < 1 ? steps / round (1 / step) : steps * step;
    fib_session_set_recipe (self->session, &recipe);
}

static double
plot_width (FibLevelChart *self)
{
    return gtk_widget_get_width (GTK_WIDGET (self)) - 2 * KNOB_RADIUS;
}

static void
on_drag_update (FibLevelChart *self, double dx, double dy, GtkGestureDrag *drag)
{
    const FibLevels *levels = get_levels (self);
    double x = 0;

    if (levels && gtk_gesture_drag_get_start_point (drag, &x, NULL))
        set_threshold (self, levels->low +
                                 (levels->high - levels->low) * (x + dx - KNOB_RADIUS) / plot_width (self));
}

static void
on_drag_begin (FibLevelChart *self, double x, double y, GtkGestureDrag *drag)
{
    gtk_gesture_set_state (GTK_GESTURE (drag), GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus (GTK_WIDGET (self));
    fib_session_set_dragging (self->session, TRUE);
    on_drag_update (self, 0, 0, drag);
}

static void
on_drag_end (FibLevelChart *self)
{
    fib_session_set_dragging (self->session, FALSE);
}

static gboolean
on_nudge (GtkWidget *widget, GVariant *steps, gpointer data)
{
    FibLevelChart *self = FIB_LEVEL_CHART (widget);

    if (get_levels (self))
        set_threshold (self, get_threshold (self) + g_variant_get_int32 (steps) * level_step (self));
    return TRUE;
}

/* Heights go by the square root, so that the walls' low peak shows beside the resin's. */
static void
trace_bars (cairo_t *cr, const FibLevels *levels, double width, double height)
{
    guint32 most = 1;

    for (int i = 0; i < FIB_LEVEL_BINS; i++)
        most = MAX (most, levels->counts[i]);
    cairo_move_to (cr, 0, height);
    for (int i = 0; i < FIB_LEVEL_BINS; i++) {
        /* An image of few levels leaves bins empty between them, which would draw a comb. */
        guint32 count = MAX (levels->counts[i], MAX (levels->counts[MAX (i - 1, 0)],
                                                     levels->counts[MIN (i + 1, FIB_LEVEL_BINS - 1)]));
        cairo_line_to (cr, width * i / (FIB_LEVEL_BINS - 1),
                       (height - 1) * (1 - sqrt ((double) count / most)));
    }
    cairo_line_to (cr, width, height);
}

static void
fill_side (cairo_t *cr, const FibLevels *levels, double width, double height, double from, double to)
{
    cairo_save (cr);
    cairo_rectangle (cr, from, 0, to - from, height);
    cairo_clip (cr);
    trace_bars (cr, levels, width, height);
    cairo_fill (cr);
    cairo_restore (cr);
}

static void
draw_level (FibLevelChart *self, cairo_t *cr, double level, double x, double y)
{
    g_autofree char *text = g_strdup_printf ("%g", round (level / level_step (self)) * level_step (self));
    g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
    int width = 0;

    pango_layout_get_pixel_size (layout, &width, NULL);
    cairo_move_to (cr, round (CLAMP (x - width / 2.0, 0, plot_width (self) - width)), y + KNOB_RADIUS + 2);
    pango_cairo_show_layout (cr, layout);
}

static void
fib_level_chart_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
    FibLevelChart *self = FIB_LEVEL_CHART (widget);
    const FibLevels *levels = get_levels (self);
    if (!levels)
        return;

    double width = plot_width (self), height = gtk_widget_get_height (widget) - AXIS_HEIGHT;
    double share = CLAMP ((get_threshold (self) - levels->low) / (levels->high - levels->low), 0, 1);
    double x = round (share * width);
    GdkRGBA ink = fib_widget_colour (widget);
    FibColour wall = fib_palette_wall ();
    cairo_t *cr = gtk_snapshot_append_cairo (
        snapshot, &GRAPHENE_RECT_INIT (0, 0, width + 2 * KNOB_RADIUS, height + AXIS_HEIGHT));

    cairo_translate (cr, KNOB_RADIUS, 0);
    cairo_set_source_rgb (cr, wall.red, wall.green, wall.blue);
    fill_side (cr, levels, width, height, x, levels->dark_walls ? 0 : width);
    cairo_set_source_rgba (cr, ink.red, ink.green, ink.blue, 0.25);
    fill_side (cr, levels, width, height, x, levels->dark_walls ? width : 0);

    cairo_set_source_rgba (cr, ink.red, ink.green, ink.blue, 0.5);
    if (share > 0.25)
        draw_level (self, cr, levels->low, 0, height);
    if (share < 0.75)
        draw_level (self, cr, levels->high, width, height);

    gdk_cairo_set_source_rgba (cr, &ink);
    draw_level (self, cr, get_threshold (self), x, height);
    cairo_new_path (cr);
    cairo_rectangle (cr, x - 1, 0, 2, height);
    cairo_new_sub_path (cr);
    cairo_arc (cr, x, height, KNOB_RADIUS, 0, 2 * G_PI);
    cairo_fill (cr);
    cairo_destroy (cr);
}

static void
on_levels_changed (FibLevelChart *self)
{
    const FibLevels *levels = get_levels (self);

    if (levels)
        gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, levels->low,
                                        GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, levels->high,
                                        GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, get_threshold (self), -1);
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
fib_level_chart_set_session (FibLevelChart *self, FibSession *session)
{
    self->session = session;
    g_signal_connect_object (session, "picture-changed", G_CALLBACK (on_levels_changed), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (session, "preview-changed", G_CALLBACK (on_levels_changed), self,
                             G_CONNECT_SWAPPED);
}

static void
fib_level_chart_class_init (FibLevelChartClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

    widget_class->snapshot = fib_level_chart_snapshot;
    gtk_widget_class_set_css_name (widget_class, "levelchart");
    gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
    gtk_widget_class_add_binding (widget_class, GDK_KEY_Left, 0, on_nudge, "i", -1);
    gtk_widget_class_add_binding (widget_class, GDK_KEY_Right, 0, on_nudge, "i", 1);
    gtk_widget_class_add_binding (widget_class, GDK_KEY_Page_Down, 0, on_nudge, "i", -10);
    gtk_widget_class_add_binding (widget_class, GDK_KEY_Page_Up, 0, on_nudge, "i", 10);
}

static void
fib_level_chart_init (FibLevelChart *self)
{
    GtkGesture *drag = gtk_gesture_drag_new ();

    g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
    g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
    g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
    gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
    gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "ew-resize");
}
