#include "app/session.h"

#include "app/reading.h"

#include <glib/gi18n.h>

struct _FibSession {
    GObject parent;

    FibWorker *worker;
    GError *obstacle;
    FibDocument *document, *shown_document;
    FibHistory *history, *shown_history; /* of each document's image */
    const char *label, *shown_label;     /* of the change that made each */
    FibDocument *analysed;               /* NULL unless an analysis runs */
    const char *analysed_label;
    FibPicture *picture;
    GHashTable *selection;
    FibViewSettings view;
    FibRung pointed;
    gboolean dragging, pointing;

    GCancellable *reading; /* NULL unless a mask is being read */
    const char *stage;     /* NULL unless an analysis runs */
    const char *activity;
    double fraction;
};

G_DEFINE_FINAL_TYPE (FibSession, fib_session, G_TYPE_OBJECT)

static void
set_document (FibDocument **place, FibDocument *document)
{
    if (document)
        fib_document_ref (document);
    g_clear_pointer (place, fib_document_unref);
    *place = document;
}

static void
set_history (FibHistory **place, FibHistory *history)
{
    if (history)
        fib_history_ref (history);
    g_clear_pointer (place, fib_history_unref);
    *place = history;
}

static void
set_progress (FibSession *self, const char *stage, double fraction)
{
    self->stage = stage;
    self->fraction = fraction;
    g_signal_emit_by_name (self, "progress-changed");
}

static void
on_progress (GObject *owner, const char *stage, double fraction)
{
    set_progress (FIB_SESSION (owner), stage, fraction);
}

static void
return_to_shown_document (FibSession *self)
{
    fib_worker_cancel_analysis (self->worker);
    set_document (&self->analysed, NULL);
    set_document (&self->document, self->shown_document);
    set_history (&self->history, self->shown_history);
    if (self->history && !fib_history_go_to (self->history, self->document))
        fib_history_add (self->history, self->document, self->shown_label);
    set_progress (self, NULL, 0);
    g_signal_emit_by_name (self, "document-changed");
    g_signal_emit_by_name (self, "preview-changed");
}

static gboolean
differ_only_in_edits (const FibDocument *a, const FibDocument *b)
{
    return a->source == b->source && a->mask == b->mask && a->checkpoint == b->checkpoint &&
           fib_rect_equal (a->region, b->region) && fib_recipe_equal (&a->recipe, &b->recipe);
}

/* A new recipe numbers the objects afresh, and so may an edit those that it touches. Then the selection
 * follows their places. */
static GHashTable *
carry_selection (FibSession *self, const FibResult *to)
{
    GHashTable *selection = g_hash_table_new (NULL, NULL);

    if (!self->picture || self->shown_document->source != self->analysed->source)
        return selection;

    gboolean ids_hold = differ_only_in_edits (self->shown_document, self->analysed);
    for (guint i = 0; i < self->picture->result->fibres->len; i++) {
        const FibFibre *old = self->picture->result->fibres->pdata[i];
        if (!g_hash_table_contains (self->selection, GUINT_TO_POINTER (old->id)))
            continue;

        const FibFibre *now = ids_hold ? fib_result_find (to, old->id) : NULL;
        if (!now || fib_rect_is_empty (fib_rect_intersect (now->box, old->box)))
            now = fib_result_find_at (to, old->anchor);
        if (now)
            g_hash_table_add (selection, GUINT_TO_POINTER (now->id));
    }
    return selection;
}

static void analyse (FibSession *self);

static void
on_analysed (GObject *owner, GAsyncResult *answer, gpointer data)
{
    FibSession *self = FIB_SESSION (owner);
    g_autoptr (GError) error = NULL;
    FibPicture *picture = fib_worker_analyse_finish (answer, &error);

    if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    if (!picture) {
        g_autofree char *message = g_strdup_printf ("%s: %s", self->document->source->name, error->message);
        return_to_shown_document (self);
        if (!self->obstacle)
            g_signal_emit_by_name (self, "failed", _ ("Could Not Analyse the Image"), message);
        return;
    }

    GHashTable *selection = carry_selection (self, picture->result);
    g_hash_table_unref (self->selection);
    self->selection = selection;
    g_clear_pointer (&self->picture, fib_picture_unref);
    self->picture = picture;
    set_document (&self->shown_document, self->analysed);
    set_history (&self->shown_history, self->history);
    self->shown_label = self->analysed_label;
    set_document (&self->analysed, NULL);
    if (self->document != self->shown_document)
        analyse (self);
    g_signal_emit_by_name (self, "picture-changed");
    if (!self->analysed)
        set_progress (self, NULL, 0);
}

static void
analyse (FibSession *self)
{
    set_document (&self->analysed, self->document);
    self->analysed_label = self->label;
    fib_worker_analyse (self->worker, self->document, self, on_progress, on_analysed);
    set_progress (self, _ ("Analysing"), 0);
}

/* Every change of the document comes through here. Unless it is the history's present, it is a draft. */
static void
show_document (FibSession *self, FibDocument *document, const char *label)
{
    set_document (&self->document, document);
    self->label = label ? label : _ ("Change");
    /* Edits wait their turn, or a run of strokes would keep any picture from being finished. */
    if (!self->analysed || !differ_only_in_edits (self->analysed, document))
        analyse (self);
    g_signal_emit_by_name (self, "document-changed");
    g_signal_emit_by_name (self, "preview-changed");
}

static void
show_present (FibSession *self)
{
    show_document (self, fib_history_present (self->history), fib_history_undo_label (self->history));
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

static gboolean
is_set_by_hand (const FibRecipe *recipe)
{
    return fib_recipe_int (recipe, FIB_PARAM_THRESHOLD_METHOD) == FIB_THRESHOLD_MANUAL;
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
fib_session_show_history (FibSession *self, FibHistory *history)
{
    fib_session_keep_draft (self);
    set_history (&self->history, history);
    show_present (self);
}

FibHistory *
fib_session_get_history (FibSession *self)
{
    return self->history;
}

FibHistory *
fib_session_get_shown_history (FibSession *self)
{
    return self->shown_history;
}

void
fib_session_open_page (FibSession *self, int page)
{
    g_signal_emit_by_name (self, "page-wanted", page);
}

void
fib_session_segment_again (FibSession *self)
{
    if (self->document && self->document->checkpoint)
        change_document (self, fib_document_with_checkpoint (self->document, NULL), _ ("Segment Again"));
}

void
fib_session_set_activity (FibSession *self, const char *activity)
{
    if (activity != self->activity) {
        self->activity = activity;
        g_signal_emit_by_name (self, "progress-changed");
    }
}

void
fib_session_open_mask (FibSession *self, GFile *file)
{
    if (self->document)
        fib_read_mask (file, self->document->source, self, start_reading (self), on_mask_read);
}

void
fib_session_remove_mask (FibSession *self)
{
    if (self->document && self->document->mask)
        change_document (self, fib_document_with_mask (self->document, NULL), _ ("Remove Mask"));
}

void
fib_session_cancel (FibSession *self)
{
    g_signal_emit_by_name (self, "cancelled");
    g_cancellable_cancel (self->reading);
    g_clear_object (&self->reading);
    return_to_shown_document (self);
}

void
fib_session_set_recipe (FibSession *self, const FibRecipe *recipe)
{
    if (!self->document || fib_recipe_equal (recipe, &self->document->recipe))
        return;

    g_autoptr (FibDocument) document = fib_document_with_recipe (self->document, recipe);
    if (self->dragging)
        show_document (self, document, _ ("Threshold"));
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
    change_document (self, fib_document_with_edit (self->document, gesture),
                     fib_edit_kind_label (gesture->kind));
}

void
fib_session_draft_edit (FibSession *self, const FibGesture *gesture)
{
    g_autoptr (FibDocument) draft = fib_document_with_edit (fib_history_present (self->history), gesture);
    show_document (self, draft, fib_edit_kind_label (gesture->kind));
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

gboolean
fib_session_awaits_edits (FibSession *self)
{
    return !self->reading && self->shown_document && self->document->edits != self->shown_document->edits &&
           differ_only_in_edits (self->document, self->shown_document);
}

void
fib_session_set_dragging (FibSession *self, gboolean dragging)
{
    fib_session_keep_draft (self);
    self->dragging = dragging;
    g_signal_emit_by_name (self, "preview-changed");
}

double
fib_session_get_preview_threshold (FibSession *self)
{
    if (!self->picture || self->document->source != self->shown_document->source)
        return NAN;

    const FibRecipe *recipe = &self->document->recipe;
    gboolean behind = !fib_recipe_group_equal (recipe, &self->shown_document->recipe, FIB_GROUP_THRESHOLD);
    return is_set_by_hand (recipe) && (self->dragging || behind) ? recipe->value[FIB_PARAM_THRESHOLD_LEVEL]
                                                                 : NAN;
}

static void
replace_selection (FibSession *self, GHashTable *selection)
{
    g_hash_table_unref (self->selection);
    self->selection = selection;
    g_signal_emit_by_name (self, "selection-changed");
}

void
fib_session_select (FibSession *self, const guint *ids, guint count)
{
    GHashTable *selection = g_hash_table_new (NULL, NULL);

    for (guint i = 0; i < count; i++)
        g_hash_table_add (selection, GUINT_TO_POINTER (ids[i]));
    replace_selection (self, selection);
}

void
fib_session_toggle_selected (FibSession *self, guint id)
{
    GHashTable *selection = g_hash_table_new (NULL, NULL);
    g_autoptr (GList) ids = g_hash_table_get_keys (self->selection);

    for (const GList *each = ids; each; each = each->next)
        g_hash_table_add (selection, each->data);
    if (!g_hash_table_remove (selection, GUINT_TO_POINTER (id)))
        g_hash_table_add (selection, GUINT_TO_POINTER (id));
    replace_selection (self, selection);
}

const FibFibre *
fib_session_get_selected_fibre (FibSession *self)
{
    GHashTableIter iter;
    gpointer id = NULL;

    g_hash_table_iter_init (&iter, self->selection);
    if (g_hash_table_size (self->selection) != 1 || !g_hash_table_iter_next (&iter, &id, NULL))
        return NULL;
    return fib_result_find (self->picture->result, GPOINTER_TO_UINT (id));
}

const FibRung *
fib_session_get_pointed (FibSession *self)
{
    return self->pointing ? &self->pointed : NULL;
}

void
fib_session_point_at (FibSession *self, const FibRung *rung)
{
    self->pointing = rung != NULL;
    if (rung)
        self->pointed = *rung;
    g_signal_emit_by_name (self, "pointed-changed");
}

FibViewSettings
fib_session_get_view (FibSession *self)
{
    return self->view;
}

void
fib_session_set_view (FibSession *self, FibViewSettings view)
{
    self->view = view;
    g_signal_emit_by_name (self, "view-changed");
}

const char *
fib_session_get_progress (FibSession *self, double *fraction)
{
    if (fraction)
        *fraction = self->reading ? 0 : self->fraction;
    return self->reading ? _ ("Reading the mask") : self->stage ? self->stage : self->activity;
}

FibWorker *
fib_session_get_worker (FibSession *self)
{
    return self->worker;
}

const GError *
fib_session_get_obstacle (FibSession *self)
{
    return self->obstacle;
}

FibDocument *
fib_session_get_document (FibSession *self)
{
    return self->document;
}

FibDocument *
fib_session_get_shown_document (FibSession *self)
{
    return self->shown_document;
}

FibPicture *
fib_session_get_picture (FibSession *self)
{
    return self->picture;
}

GHashTable *
fib_session_get_selection (FibSession *self)
{
    return self->selection;
}

static void
on_worker_started (GObject *owner, GAsyncResult *answer, gpointer data)
{
    FibSession *self = FIB_SESSION (owner);

    if (!fib_worker_start_finish (answer, &self->obstacle))
        fib_session_cancel (self);
}

static void
fib_session_finalize (GObject *object)
{
    FibSession *self = FIB_SESSION (object);

    g_clear_pointer (&self->picture, fib_picture_unref);
    fib_worker_free (self->worker);
    set_document (&self->document, NULL);
    set_document (&self->shown_document, NULL);
    set_document (&self->analysed, NULL);
    set_history (&self->history, NULL);
    set_history (&self->shown_history, NULL);
    g_hash_table_unref (self->selection);
    g_clear_error (&self->obstacle);
    G_OBJECT_CLASS (fib_session_parent_class)->finalize (object);
}

static void
fib_session_class_init (FibSessionClass *class)
{
    const char *const changes[] = { "cancelled",         "document-changed", "picture-changed",
                                    "selection-changed", "preview-changed",  "progress-changed",
                                    "view-changed",      "pointed-changed" };

    G_OBJECT_CLASS (class)->finalize = fib_session_finalize;
    for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
        g_signal_new (changes[i], FIB_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new ("page-wanted", FIB_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                  G_TYPE_INT);
    g_signal_new ("failed", FIB_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                  G_TYPE_STRING, G_TYPE_STRING);
}

static void
fib_session_init (FibSession *self)
{
    self->selection = g_hash_table_new (NULL, NULL);
    self->view = fib_view_settings_default ();
}

FibSession *
fib_session_new (void)
{
    FibSession *self = g_object_new (FIB_TYPE_SESSION, NULL);

    self->worker = fib_worker_new (self, on_worker_started);
    return self;
}
