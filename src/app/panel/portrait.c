#include "app/panel/portrait.h"

#include "app/canvas/frame.h"
#include "app/canvas/pixel-grid.h"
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
viewport_for (const FibFibre *fibre, int width, int height, double scale)
{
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

    FibPixelGrid grid = fib_pixel_grid_of (widget);
    FibViewScene scene = { fib_session_get_view (self->session),
                           viewport_for (fibre, grid.width, grid.height, grid.scale) };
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

    FibPixelGrid grid = fib_pixel_grid_of (widget);
    graphene_rect_t bounds =
        GRAPHENE_RECT_INIT (grid.corner.x, grid.corner.y, grid.width / grid.scale, grid.height / grid.scale);
    FibViewport viewport = viewport_for (self->drawn, grid.width, grid.height, 1);

    /* From device pixels to the widget's units. */
    viewport.origin = fib_point_step (viewport.origin, grid.corner, -grid.scale / viewport.zoom);
    viewport.zoom /= grid.scale;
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
    fib_pixel_grid_watch (GTK_WIDGET (self));
}
