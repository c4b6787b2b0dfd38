/* The changes of a session's document, as drafts and as steps of its history. */

#include "app/reading.h"
#include "app/session-private.h"
#include "model/recall.h"

#include <glib/gi18n.h>

static void
show_present (FibSession *self)
{
    fib_session_show_document (self, fib_history_present (self->history),
                               fib_history_undo_label (self->history));
}

static void
add_draft_to_history (FibSession *self)
{
    if (fib_session_has_draft (self))
        fib_history_add (self->history, self->document, self->label);
}

/* One step of the history. Takes `document` over. */
static void
change_document (FibSession *self, FibDocument *document, const char *label)
{
    add_draft_to_history (self);
    fib_history_add (self->history, document, label);
    fib_document_unref (document);
    show_present (self);
}

void
fib_session_show_history (FibSession *self, FibHistory *history)
{
    fib_session_keep_draft (self);
    fib_history_ref (history);
    g_clear_pointer (&self->history, fib_history_unref);
    self->history = history;
    show_present (self);
}

void
fib_session_segment_again (FibSession *self)
{
    if (self->document && self->document->checkpoint)
        change_document (self, fib_document_with_checkpoint (self->document, NULL), _ ("Segment Again"));
}

void
fib_session_set_recipe (FibSession *self, const FibRecipe *recipe)
{
    if (!self->document || fib_recipe_equal (recipe, &self->document->recipe))
        return;

    g_autoptr (FibDocument) document = fib_document_with_recipe (self->document, recipe);
    if (self->dragging)
        fib_session_show_document (self, document, _ ("Threshold"));
    else
        change_document (self, g_steal_pointer (&document), _ ("Change of Recipe"));
}

void
fib_session_set_scale (FibSession *self, double pixel_size_um, FibScaleOrigin origin)
{
    if (self->document &&
        (pixel_size_um != self->document->pixel_size_um || origin != self->document->scale_origin))
        change_document (self, fib_document_with_scale (self->document, pixel_size_um, origin),
                         _ ("Change of Scale"));
}

void
fib_session_set_region (FibSession *self, FibRect region)
{
    if (self->document && !fib_rect_equal (region, self->document->region))
        change_document (self, fib_document_with_region (self->document, region), _ ("Change of Region"));
}

void
fib_session_edit (FibSession *self, const FibGesture *gesture)
{
    gboolean shown = self->shown_document && self->shown_document->source == self->document->source;
    g_autoptr (GArray) likenesses =
        shown ? fib_recall_from_result (gesture, fib_session_get_picture (self)->result) : NULL;
    FibGesture remembered = *gesture;

    remembered.likenesses = likenesses;
    change_document (self, fib_document_with_edit (self->document, &remembered),
                     fib_edit_kind_label (gesture->kind));
}

void
fib_session_draft_edit (FibSession *self, const FibGesture *gesture)
{
    g_autoptr (FibDocument) draft = fib_document_with_edit (fib_history_present (self->history), gesture);
    fib_session_show_document (self, draft, fib_edit_kind_label (gesture->kind));
}

gboolean
fib_session_has_draft (FibSession *self)
{
    return self->history && self->document != fib_history_present (self->history);
}

void
fib_session_keep_draft (FibSession *self)
{
    if (fib_session_has_draft (self)) {
        add_draft_to_history (self);
        g_signal_emit_by_name (self, "document-changed");
    }
}

void
fib_session_drop_draft (FibSession *self)
{
    if (fib_session_has_draft (self))
        show_present (self);
}

const char *
fib_session_get_undo_label (FibSession *self)
{
    if (fib_session_has_draft (self))
        return self->label;
    return self->history ? fib_history_undo_label (self->history) : NULL;
}

const char *
fib_session_get_redo_label (FibSession *self)
{
    return self->history && !fib_session_has_draft (self) ? fib_history_redo_label (self->history) : NULL;
}

void
fib_session_undo (FibSession *self)
{
    add_draft_to_history (self);
    if (self->history && fib_history_undo (self->history))
        show_present (self);
}

void
fib_session_redo (FibSession *self)
{
    if (fib_session_get_redo_label (self) && fib_history_redo (self->history))
        show_present (self);
}

/* FALSE, with any failure announced, if there is nothing to go on with. */
static gboolean
finish_reading (FibSession *self, const GError *error, const char *heading)
{
    if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return FALSE;
    g_clear_object (&self->reading);
    if (error) {
        g_signal_emit_by_name (self, "progress-changed");
        g_signal_emit_by_name (self, "failed", heading, error->message);
    }
    return !error;
}

static void
on_mask_read (GObject *owner, GAsyncResult *answer, gpointer data)
{
    FibSession *self = FIB_SESSION (owner);
    const FibSource *image = NULL;
    g_autoptr (GError) error = NULL;
    g_autoptr (FibMask) mask = fib_read_mask_finish (answer, &image, &error);

    if (!finish_reading (self, error, _ ("Could Not Open the Mask")))
        return;
    /* If the image's analysis has failed meanwhile, the one before it is back. */
    if (self->document && self->document->source == image)
        change_document (self, fib_document_with_mask (self->document, mask), _ ("Open Mask"));
    else
        g_signal_emit_by_name (self, "progress-changed");
}

static GCancellable *
start_reading (FibSession *self)
{
    g_cancellable_cancel (self->reading);
    g_clear_object (&self->reading);
    self->reading = g_cancellable_new ();
    g_signal_emit_by_name (self, "progress-changed");
    return self->reading;
}

void
fib_session_open_mask (FibSession *self, GFile *file)
{
    if (self->document)
        fib_read_mask (file, self->document, self, start_reading (self), on_mask_read);
}

void
fib_session_remove_mask (FibSession *self)
{
    if (self->document && self->document->mask)
        change_document (self, fib_document_with_mask (self->document, NULL), _ ("Remove Mask"));
}
