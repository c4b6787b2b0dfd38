#include "app/panel/portrait.h"

#include "app/canvas/frame.h"
#include "view/trace.h"

/* The share of the picture that the object spans. */
#define FILL 0.86

struct _FibPortrait {
    GtkWidget parent;

    FibSession *session;
    GdkTexture *frame;
    FibFibre *drawn, *asked; /* `asked` is NULL unless a frame is being drawn; one at a time */
    gboolean stale;
};

G_DEFINE_FINAL_TYPE (FibPortrait, fib_portrait, GTK_TYPE_WIDGET)

static void ask_for_frame (FibPortrait *self);

static FibViewport
viewport_for (FibPortrait *self, const FibFibre *fibre, int scale)
{
    int width = scale * gtk_widget_get_width (GTK_WIDGET (self)),
        height = scale * gtk_widget_get_height (GTK_WIDGET (self));
    FibRect box = fibre->box;
    double zoom = FILL * MIN ((double) width / box.width, (double) height / box.height);
    FibPoint origin = { box.x + (box.width - width / zoom) / 2, box.y + (box.height - height / zoom) / 2 };

    return (FibViewport){ origin, zoom, width, height, scale };
}

static void
on_frame (GObject *owner, GAsyncResult *answer, gpointer data)
{
    FibPortrait *self = FIB_PORTRAIT (owner);
    /* What fails here fails on the canvas too, which reports it. */
    cairo_surface_t *frame = fib_worker_render_finish (answer, NULL);

    g_clear_object (&self->frame);
    g_clear_pointer (&self->drawn, fib_fibre_unref);
    self->frame = frame ? fib_texture_from_frame (frame) : NULL;
    self->drawn = g_steal_pointer (&self->asked);
    gtk_widget_queue_draw (GTK_WIDGET (self));
    if (self->stale)
        ask_for_frame (self);
}

static void
ask_for_frame (FibPortrait *self)
{
    GtkWidget *widget = GTK_WIDGET (self);
    const FibFibre *fibre = fib_session_get_selected_fibre (self->session);

    self->stale = TRUE;
    if (self->asked || !fibre || gtk_widget_get_width (widget) < 1 || gtk_widget_get_height (widget) < 1)
        return;

    FibViewScene scene = { fib_session_get_view (self->session),
                           viewport_for (self, fibre, gtk_widget_get_scale_factor (widget)) };
    scene.settings.bare = TRUE;
    self->stale = FALSE;
    self->asked = fib_fibre_ref ((FibFibre *) fibre);
    fib_worker_render (fib_session_get_worker (self->session), fib_session_get_picture (self->session),
                       &scene, self, on_frame);
}

static void
fib_portrait_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
    FibPortrait *self = FIB_PORTRAIT (widget);
    if (!self->frame)
        return;

    FibViewport viewport = viewport_for (self, self->drawn, 1);
    graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, viewport.width, viewport.height);

    gtk_snapshot_append_texture (snapshot, self->frame, &bounds);
    cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &bounds);
    if (!fib_session_get_view (self->session).bare)
        fib_trace_draw_outline (cr, self->drawn, &viewport);
    if (fib_session_get_pointed (self->session))
        fib_trace_draw_rung (cr, fib_session_get_pointed (self->session), &viewport);
    cairo_destroy (cr);
}

static void
fib_portrait_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
    ask_for_frame (FIB_PORTRAIT (widget));
}

void
fib_portrait_set_session (FibPortrait *self, FibSession *session)
{
    self->session = g_object_ref (session);
    g_signal_connect_object (session, "picture-changed", G_CALLBACK (ask_for_frame), self, G_CONNECT_SWAPPED);
    g_signal_connect_object (session, "selection-changed", G_CALLBACK (ask_for_frame), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (session, "view-changed", G_CALLBACK (ask_for_frame), self, G_CONNECT_SWAPPED);
    g_signal_connect_object (session, "pointed-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                             G_CONNECT_SWAPPED);
}

/* A frame that is being drawn keeps the widget alive, and with it the session and its worker. */
static void
fib_portrait_finalize (GObject *object)
{
    FibPortrait *self = FIB_PORTRAIT (object);

    g_clear_object (&self->frame);
    g_clear_pointer (&self->drawn, fib_fibre_unref);
    g_clear_object (&self->session);
    G_OBJECT_CLASS (fib_portrait_parent_class)->finalize (object);
}

static void
fib_portrait_class_init (FibPortraitClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

    G_OBJECT_CLASS (class)->finalize = fib_portrait_finalize;
    widget_class->snapshot = fib_portrait_snapshot;
    widget_class->size_allocate = fib_portrait_size_allocate;
    gtk_widget_class_set_css_name (widget_class, "portrait");
    gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
fib_portrait_init (FibPortrait *self)
{
    gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
    g_signal_connect (self, "notify::scale-factor", G_CALLBACK (gtk_widget_queue_allocate), NULL);
}
