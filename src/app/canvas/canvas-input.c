#include "app/canvas/canvas-input.h"

/* Three notches of the wheel double the zoom. */
#define NOTCHES_TO_DOUBLE 3.0

/* A touchpad scrolls in pixels, and this many count as a notch. */
#define PIXELS_A_NOTCH 30.0

#define ARROW_STEP 60

typedef struct {
    FibCanvas *canvas;
    FibSession *session; /* the canvas keeps it */
    FibPoint pointer, dragged;
    gboolean panning;
    double zoom_at_pinch;
} Input;

static gboolean
holds (gpointer controller, GdkModifierType modifiers)
{
    return (gtk_event_controller_get_current_event_state (controller) & modifiers) != 0;
}

static void
on_motion (GtkEventControllerMotion *motion, double x, double y, Input *input)
{
    input->pointer = (FibPoint){ x, y };
}

static gboolean
on_scroll (GtkEventControllerScroll *scroll, double dx, double dy, Input *input)
{
    gboolean touchpad = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_SURFACE;
    double notches = touchpad ? dy / PIXELS_A_NOTCH : dy;

    if (touchpad && !holds (scroll, GDK_CONTROL_MASK))
        fib_canvas_pan (input->canvas, (FibPoint){ -dx, -dy });
    else
        fib_canvas_zoom (input->canvas,
                         fib_canvas_get_zoom (input->canvas) * exp2 (-notches / NOTCHES_TO_DOUBLE),
                         &input->pointer);
    return TRUE;
}

static void
on_pinch_begin (GtkGesture *pinch, GdkEventSequence *sequence, Input *input)
{
    input->zoom_at_pinch = fib_canvas_get_zoom (input->canvas);
    input->panning = TRUE;
}

static void
on_pinch (GtkGesture *pinch, double scale, Input *input)
{
    FibPoint about = input->pointer;

    gtk_gesture_get_bounding_box_center (pinch, &about.x, &about.y);
    fib_canvas_zoom (input->canvas, input->zoom_at_pinch * scale, &about);
}

static void
on_drag_begin (GtkGestureDrag *drag, double x, double y, Input *input)
{
    input->dragged = (FibPoint){ 0, 0 };
    input->panning = FALSE;
    gtk_widget_grab_focus (GTK_WIDGET (input->canvas));
}

static void
on_drag_update (GtkGestureDrag *drag, double x, double y, Input *input)
{
    GtkWidget *widget = GTK_WIDGET (input->canvas);

    if (!input->panning && !gtk_drag_check_threshold (widget, 0, 0, (int) x, (int) y))
        return;
    input->panning = TRUE;
    gtk_widget_set_cursor_from_name (widget, "grabbing");
    fib_canvas_pan (input->canvas, fib_point_sub ((FibPoint){ x, y }, input->dragged));
    input->dragged = (FibPoint){ x, y };
}

static void
select_at (Input *input, FibPoint point, gboolean extend)
{
    const FibPicture *picture = fib_session_get_picture (input->session);
    const FibFibre *fibre = fib_result_find_at (picture->result, fib_canvas_to_image (input->canvas, point));

    if (!extend)
        fib_session_select (input->session, fibre ? &fibre->id : NULL, fibre ? 1 : 0);
    else if (fibre)
        fib_session_toggle_selected (input->session, fibre->id);
}

static void
on_drag_end (GtkGestureDrag *drag, double x, double y, Input *input)
{
    FibPoint start = { 0, 0 };

    gtk_widget_set_cursor (GTK_WIDGET (input->canvas), NULL);
    if (!input->panning &&
        gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (drag)) == GDK_BUTTON_PRIMARY &&
        gtk_gesture_drag_get_start_point (drag, &start.x, &start.y))
        select_at (input, start, holds (drag, GDK_SHIFT_MASK | GDK_CONTROL_MASK));
}

static gboolean
on_key (GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state, Input *input)
{
    int across = (key == GDK_KEY_Left) - (key == GDK_KEY_Right),
        down = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);

    if (across || down)
        fib_canvas_pan (input->canvas, (FibPoint){ across * ARROW_STEP, down * ARROW_STEP });
    return across || down;
}

void
fib_canvas_add_input (FibCanvas *canvas, FibSession *session)
{
    Input *input = g_new0 (Input, 1);
    GtkEventController *motion = gtk_event_controller_motion_new ();
    GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    GtkEventController *keys = gtk_event_controller_key_new ();
    GtkGesture *drag = gtk_gesture_drag_new (), *pinch = gtk_gesture_zoom_new ();
    const gpointer controllers[] = { motion, scroll, keys, drag, pinch };

    *input = (Input){ canvas, session };
    g_object_set_data_full (G_OBJECT (canvas), "input", input, g_free);
    gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
    g_signal_connect (motion, "enter", G_CALLBACK (on_motion), input);
    g_signal_connect (motion, "motion", G_CALLBACK (on_motion), input);
    g_signal_connect (scroll, "scroll", G_CALLBACK (on_scroll), input);
    g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key), input);
    g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), input);
    g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), input);
    g_signal_connect (drag, "drag-end", G_CALLBACK (on_drag_end), input);
    g_signal_connect (pinch, "begin", G_CALLBACK (on_pinch_begin), input);
    g_signal_connect (pinch, "scale-changed", G_CALLBACK (on_pinch), input);
    for (gsize i = 0; i < G_N_ELEMENTS (controllers); i++)
        gtk_widget_add_controller (GTK_WIDGET (canvas), controllers[i]);
}
