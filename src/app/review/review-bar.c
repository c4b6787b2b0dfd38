#include "app/review/review-bar.h"

#include "app/accessible.h"
#include "app/review/queue.h"
#include "app/selection.h"
#include "app/tools/sketch.h"

#include <glib/gi18n.h>

struct _FibReviewBar {
    AdwBin parent;

    GtkLabel *reason, *count, *offer;
    GtkProgressBar *progress;
    GtkWidget *buttons, *alternative;

    FibSession *session; /* the canvas keeps it */
    FibCanvas *canvas;
    FibQueue *queue;   /* NULL unless a review goes on */
    FibSource *source; /* that it is of */
    gboolean led;      /* the selection is the review's object, even if that has been put right since */
};

G_DEFINE_FINAL_TYPE (FibReviewBar, fib_review_bar, ADW_TYPE_BIN)

/* NULL unless the selected object waits for a decision. */
static const FibFibre *
under_review (FibReviewBar *self)
{
    const FibFibre *fibre = self->queue ? fib_session_get_selected_fibre (self->session) : NULL;
    return fibre && fib_queue_visit (self->queue, fibre) ? fibre : NULL;
}

static char *
describe_alternative (const FibAlternative *alternative)
{
    switch (alternative->remedy) {
    case FIB_REMEDY_SEPARATE:
        return g_strdup (_ ("Separate"));
    case FIB_REMEDY_JOIN:
        return g_strdup (_ ("Join"));
    case FIB_REMEDY_MEND:
        return g_strdup (_ ("Mend"));
    default:
        return g_strdup_printf (_ ("Make %s"), fib_class_label (alternative->kind));
    }
}

static char *
describe_reason (const FibFibre *fibre, guint left)
{
    if (!fibre)
        return g_strdup (left ? _ ("Go on to the next when this looks right")
                              : _ ("Nothing is left to review in this image"));

    g_autofree char *doubts = fib_doubts_describe (fibre->doubts, TRUE);
    return g_strdup_printf (_ ("%u (%s): %s"), fibre->id, fib_class_label (fibre->kind), doubts);
}

static void
update (FibReviewBar *self)
{
    gtk_widget_set_visible (GTK_WIDGET (self), self->queue != NULL);
    gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
    if (!self->queue)
        return;

    const FibFibre *fibre = under_review (self);
    guint done = fib_queue_done (self->queue), left = fib_queue_left (self->queue);
    g_autofree char *reason = describe_reason (fibre, left);
    g_autofree char *count = g_strdup_printf (_ ("%u of %u done"), done, done + left);
    g_autofree char *offer =
        fibre && fibre->alternative.remedy ? describe_alternative (&fibre->alternative) : NULL;

    gtk_label_set_text (self->reason, reason);
    gtk_widget_set_tooltip_text (GTK_WIDGET (self->reason), reason);
    gtk_label_set_text (self->count, done + left > 0 ? count : "");
    gtk_widget_set_sensitive (self->buttons, left > 0);
    gtk_progress_bar_set_fraction (self->progress, left ? (double) done / (done + left) : 1);
    gtk_label_set_text (self->offer, offer);
    if (offer)
        fib_set_accessible_name (self->alternative, offer);
    gtk_widget_set_visible (self->alternative, offer != NULL);
}

/* With NULL, the whole image. */
static void
go_to (FibReviewBar *self, const FibFibre *fibre)
{
    fib_session_select (self->session, fibre ? &fibre->id : NULL, fibre ? 1 : 0);
    self->led = fibre != NULL;
    if (fibre)
        fib_canvas_frame (self->canvas, fibre->box);
    else
        fib_canvas_fit (self->canvas);
}

void
fib_review_bar_step (FibReviewBar *self, int direction)
{
    const FibFibre *from = under_review (self);

    if (!self->queue) {
        self->queue = fib_queue_new (fib_session_get_picture (self->session)->result);
        self->source = fib_source_ref (fib_session_get_shown_document (self->session)->source);
    }
    go_to (self, fib_queue_step (self->queue, from, direction));
}

gboolean
fib_review_bar_stop (FibReviewBar *self)
{
    gboolean going = self->queue != NULL;

    g_clear_pointer (&self->queue, fib_queue_free);
    g_clear_pointer (&self->source, fib_source_unref);
    update (self);
    return going;
}

static void
settle (FibReviewBar *self, const FibFibre *fibre)
{
    if (fibre)
        fib_queue_settle (self->queue, fibre, fib_session_get_document (self->session)->edits->number);
}

/* The other of two objects that may be one, if nothing else is asked of it. */
static const FibFibre *
find_partner (FibReviewBar *self, const FibFibre *fibre)
{
    const GPtrArray *fibres = fib_session_get_picture (self->session)->result->fibres;

    for (guint i = 0; fibre->alternative.remedy == FIB_REMEDY_JOIN && i < fibres->len; i++) {
        const FibFibre *other = fibres->pdata[i];
        if (other != fibre && other->doubts == FIB_DOUBT_ONE_FIBRE &&
            other->alternative.remedy == FIB_REMEDY_JOIN &&
            fib_point_distance (other->alternative.points[0], fibre->alternative.points[0]) == 0 &&
            fib_point_distance (other->alternative.points[1], fibre->alternative.points[1]) == 0)
            return other;
    }
    return NULL;
}

void
fib_review_bar_decide (FibReviewBar *self, FibEditKind kind)
{
    const FibFibre *fibre = under_review (self);
    /* What was put right by hand has no doubts to accept. */
    gboolean passes = self->queue && !fibre && kind == FIB_EDIT_ACCEPT;
    gboolean goes_on = fibre || passes || (self->queue && self->led);
    const FibFibre *partner = fibre && kind == FIB_EDIT_ACCEPT ? find_partner (self, fibre) : NULL;

    if (partner) {
        fib_session_edit (self->session,
                          &(FibGesture){ kind, (FibPoint[]){ fibre->anchor, partner->anchor }, 2 });
        settle (self, partner);
        settle (self, fibre);
    } else if (!passes && fib_selection_edit (self->session, (FibGesture){ kind })) {
        settle (self, fibre);
    }
    if (goes_on)
        fib_review_bar_step (self, 1);
}

void
fib_review_bar_take_alternative (FibReviewBar *self)
{
    const FibFibre *fibre = under_review (self);
    FibGesture gesture;

    if (fibre && fib_gesture_for_alternative (fibre, &gesture)) {
        fib_session_edit (self->session, &gesture);
        settle (self, fibre);
        self->led = TRUE;
        update (self);
    }
}

static void
on_picture_changed (FibReviewBar *self)
{
    if (fib_session_get_shown_document (self->session)->source != self->source) {
        fib_review_bar_stop (self);
        return;
    }

    const FibEdit *last = fib_session_get_document (self->session)->edits;
    const FibFibre *undone = fib_queue_update (self->queue, fib_session_get_picture (self->session)->result,
                                               last ? last->number : 0);
    if (undone)
        go_to (self, undone);
    update (self);
}

static void
on_selection_changed (FibReviewBar *self)
{
    self->led = FALSE;
    update (self);
}

static void
on_draw_over (FibReviewBar *self, cairo_t *cr)
{
    if (under_review (self))
        fib_sketch_alternative (self->canvas, cr, under_review (self));
}

void
fib_review_bar_attach (FibReviewBar *self, FibSession *session, FibCanvas *canvas)
{
    self->session = session;
    self->canvas = canvas;
    g_signal_connect_object (session, "picture-changed", G_CALLBACK (on_picture_changed), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (session, "selection-changed", G_CALLBACK (on_selection_changed), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (canvas, "draw-over", G_CALLBACK (on_draw_over), self, G_CONNECT_SWAPPED);
}

static void
fib_review_bar_finalize (GObject *object)
{
    g_clear_pointer (&FIB_REVIEW_BAR (object)->queue, fib_queue_free);
    g_clear_pointer (&FIB_REVIEW_BAR (object)->source, fib_source_unref);
    G_OBJECT_CLASS (fib_review_bar_parent_class)->finalize (object);
}

static void
fib_review_bar_class_init (FibReviewBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

    G_OBJECT_CLASS (class)->finalize = fib_review_bar_finalize;
    gtk_widget_class_set_template_from_resource (widget_class, "/org/fibresect/Fibresect/review-bar.ui");
    gtk_widget_class_bind_template_child (widget_class, FibReviewBar, reason);
    gtk_widget_class_bind_template_child (widget_class, FibReviewBar, count);
    gtk_widget_class_bind_template_child (widget_class, FibReviewBar, offer);
    gtk_widget_class_bind_template_child (widget_class, FibReviewBar, progress);
    gtk_widget_class_bind_template_child (widget_class, FibReviewBar, buttons);
    gtk_widget_class_bind_template_child (widget_class, FibReviewBar, alternative);
    gtk_widget_class_bind_template_callback (widget_class, fib_review_bar_stop);
}

static void
fib_review_bar_init (FibReviewBar *self)
{
    gtk_widget_init_template (GTK_WIDGET (self));
}
