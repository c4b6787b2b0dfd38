#include "app/desktop/settings.h"
#include "app/errand.h"
#include "app/project/private.h"
#include "base/sandbox.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (FibWorkspace, fib_workspace, G_TYPE_OBJECT)

FibImageForms
fib_image_forms_share (FibImageForms forms)
{
    return (FibImageForms){ forms.document ? fib_document_ref (forms.document) : NULL,
                            forms.stored ? fib_stored_image_ref (forms.stored) : NULL };
}

void
fib_workspace_note_change (FibWorkspace *self)
{
    self->changes++;
    fib_workspace_plan_autosave (self);
    g_signal_emit_by_name (self, "changed");
}

static void
clear_live (FibLiveImage *live)
{
    g_clear_pointer (&live->history, fib_history_unref);
    g_clear_pointer (&live->present, fib_document_unref);
    g_clear_pointer (&live->settled_from, fib_document_unref);
    fib_image_forms_clear (&live->base);
    fib_image_forms_clear (&live->settled);
}

static void
on_session_changed (FibWorkspace *self)
{
    FibLiveImage *live = &self->live;

    fib_jobs_check_arrival (self);
    if (live->history && live->present != fib_history_present (live->history)) {
        fib_document_unref (live->present);
        live->present = fib_document_ref (fib_history_present (live->history));
        fib_workspace_note_change (self);
    }
}

void
fib_live_take (FibWorkspace *self, FibJob *job)
{
    const FibLiveImage *live = &self->live;

    job->like = fib_image_forms_share (live->base);
    job->forms = fib_image_forms_share (
        live->settled_from == live->present ? live->settled : (FibImageForms){ live->present });
    job->changes = self->changes;
}

void
fib_live_pack (FibJob *job)
{
    if (!job->forms.stored)
        job->forms.stored = fib_stored_image_pack (job->forms.document, job->like);
    if (job->project)
        fib_project_replace (job->project, job->forms.stored->source, job->forms.stored);
}

void
fib_live_keep (FibWorkspace *self, FibJob *job)
{
    FibLiveImage *live = &self->live;
    FibImageForms *known = job->forms.document == live->settled.document ? &live->settled : &live->base;

    fib_project_replace (self->project, job->forms.stored->source, job->forms.stored);
    fib_image_forms_clear (known);
    *known = fib_image_forms_share (job->forms);
}

void
fib_live_unpack (FibJob *job)
{
    job->forms.document = fib_stored_image_unpack (job->forms.stored, (FibImageForms){ 0 }, &job->error);
    if (job->forms.document)
        job->history = job->shelf ? fib_shelf_unpack (job->shelf, job->forms, &job->error)
                                  : fib_history_new (job->forms.document);
}

static void
shelve (FibJob *job)
{
    fib_live_pack (job);
    job->shelf = fib_shelf_new (job->history, job->like);
}

static void
on_shelved (FibWorkspace *self, FibJob *job)
{
    FibStoredImage *image = job->forms.stored;

    fib_project_replace (self->project, image->source, image);
    g_hash_table_insert (self->shelves, image->source, g_steal_pointer (&job->shelf));
}

static void
forget_image (FibWorkspace *self, const FibStoredSource *image)
{
    g_hash_table_remove (self->shelves, image);
    fib_project_remove (self->project, image);
}

void
fib_live_replace (FibWorkspace *self, FibJob *job)
{
    static const FibJobKind shelving = { .work = shelve, .end = on_shelved };
    FibLiveImage *live = &self->live;

    if (live->history && job->replaces) {
        forget_image (self, live->base.stored->source);
    } else if (live->history) {
        FibJob leaving = { &shelving, .history = fib_history_ref (live->history) };
        fib_live_take (self, &leaving);
        fib_jobs_add_next (self, leaving);
    }
    clear_live (live);
    live->history = fib_history_ref (job->history);
    live->present = fib_document_ref (job->forms.document);
    live->base = fib_image_forms_share (job->forms);
    g_hash_table_remove (self->shelves, job->forms.stored->source);
}

static gboolean
begin_showing (FibWorkspace *self, FibJob *job)
{
    FibStoredImage *image = fib_project_find (self->project, job->image);
    const FibShelf *shelf = g_hash_table_lookup (self->shelves, job->image);

    if (!image || job->image == fib_workspace_get_live (self))
        return FALSE;
    job->forms.stored = fib_stored_image_ref (image);
    job->shelf = shelf ? fib_shelf_copy (shelf) : NULL;
    return TRUE;
}

static void
on_shown (FibWorkspace *self, FibJob *job)
{
    fib_live_replace (self, job);
    if (job->replaces)
        fib_workspace_note_change (self);
}

/* clang-format off */
static const FibJobKind showing = {
    N_("Opening the image"), N_("Could Not Open the Image"), TRUE, begin_showing, fib_live_unpack, NULL, on_shown,
};
/* clang-format on */

void
fib_workspace_show (FibWorkspace *self, const FibStoredSource *image)
{
    fib_jobs_drop (self, &showing);
    fib_jobs_add_next (self, (FibJob){ &showing, image });
}

const FibStoredSource *
fib_workspace_get_wanted (FibWorkspace *self)
{
    for (const GList *each = self->jobs.tail; each; each = each->prev)
        if (((const FibJob *) each->data)->kind == &showing)
            return ((const FibJob *) each->data)->image;
    return fib_workspace_get_live (self);
}

/* The live image goes only when its neighbour shows, as the session is never empty again. */
static gboolean
remove_image (FibWorkspace *self, FibJob *job)
{
    g_autoptr (GPtrArray) images = fib_project_images (self->project);
    guint index = 0;

    if (images->len < 2 || !g_ptr_array_find (images, fib_project_find (self->project, job->image), &index))
        return FALSE;
    if (job->image != fib_workspace_get_live (self)) {
        forget_image (self, job->image);
        fib_workspace_note_change (self);
        return FALSE;
    }

    const FibStoredImage *neighbour = images->pdata[index + 1 < images->len ? index + 1 : index - 1];
    fib_jobs_add_next (self, (FibJob){ &showing, neighbour->source, .replaces = TRUE });
    return FALSE;
}

void
fib_workspace_remove (FibWorkspace *self, const FibStoredSource *image)
{
    static const FibJobKind removing = { N_ ("Removing the image"), .begin = remove_image };
    fib_jobs_add (self, (FibJob){ &removing, image });
}

void
fib_workspace_describe_sample (FibWorkspace *self, const FibStoredSource *image, const FibSampleInfo *info)
{
    FibProjectSample *sample = fib_project_sample_of (self->project, image);

    if (sample) {
        fib_sample_info_clear (&sample->info);
        sample->info = fib_sample_info_copy (info);
        fib_workspace_note_change (self);
    }
}

FibProjectSample *
fib_workspace_add_sample (FibWorkspace *self, const char *name)
{
    FibProjectSample *sample = fib_project_add_sample (self->project, name);
    g_autofree char *person = g_settings_get_string (fib_settings (), "operator");

    fib_sample_info_set (&sample->info, FIB_SAMPLE_OPERATOR, g_strstrip (person));
    return sample;
}

void
fib_workspace_move (FibWorkspace *self, const FibStoredSource *image, const char *sample)
{
    FibStoredImage *found = fib_project_find (self->project, image);
    FibProjectSample *target = fib_project_sample_called (self->project, sample);

    if (!found || target == fib_project_sample_of (self->project, image))
        return;
    fib_stored_image_ref (found);
    fib_project_remove (self->project, image);
    g_ptr_array_add ((target ? target : fib_workspace_add_sample (self, sample))->images, found);
    fib_workspace_note_change (self);
}

FibSession *
fib_workspace_get_session (FibWorkspace *self)
{
    return self->session;
}

const FibProject *
fib_workspace_get_project (FibWorkspace *self)
{
    return self->project;
}

const FibStoredSource *
fib_workspace_get_live (FibWorkspace *self)
{
    return self->live.base.stored ? self->live.base.stored->source : NULL;
}

FibResult *
fib_workspace_get_result (FibWorkspace *self, const FibStoredSource *image)
{
    FibStoredImage *stored = fib_project_find (self->project, image);

    if (stored && image == fib_workspace_get_live (self))
        return fib_result_ref (fib_session_get_picture (self->session)->result);

    FibResult *result = g_hash_table_lookup (self->results, stored);
    if (!result && stored && (result = fib_stored_image_result (stored)))
        g_hash_table_insert (self->results, fib_stored_image_ref (stored), result);
    return result ? fib_result_ref (result) : NULL;
}

static gboolean
has_left (gpointer image, gpointer result, gpointer project)
{
    return fib_project_find (project, ((const FibStoredImage *) image)->source) != image;
}

static void
forget_old_results (FibWorkspace *self)
{
    g_hash_table_foreach_remove (self->results, has_left, self->project);
}

const char *
fib_workspace_get_failure (FibWorkspace *self, const FibStoredSource *image)
{
    return g_hash_table_lookup (self->failures, fib_project_find (self->project, image));
}

const FibQuery *
fib_workspace_get_query (FibWorkspace *self)
{
    return &self->query;
}

double
fib_workspace_get_precision (FibWorkspace *self)
{
    return self->precision;
}

void
fib_workspace_set_query (FibWorkspace *self, const FibQuery *query, double precision)
{
    self->query = *query;
    self->precision = precision;
    g_signal_emit_by_name (self, "changed");
}

GPtrArray *
fib_workspace_list_inputs (FibWorkspace *self)
{
    g_autoptr (GPtrArray) images = fib_project_images (self->project);
    GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

    g_ptr_array_add (paths, g_strdup (self->path));
    for (guint i = 0; i < images->len; i++)
        g_ptr_array_add (paths, g_strdup (((const FibStoredImage *) images->pdata[i])->source->about.path));
    return paths;
}

const char *
fib_workspace_get_path (FibWorkspace *self)
{
    return self->path;
}

static GFile *
folder_of (const char *path)
{
    g_autofree char *folder = fib_sandbox_real_folder (path);
    return folder ? g_file_new_for_path (folder) : NULL;
}

GFile *
fib_workspace_find_folder (FibWorkspace *self)
{
    const FibStoredSource *live = fib_workspace_get_live (self);
    g_autoptr (GFile) own = folder_of (self->path || !live ? self->path : live->about.path);
    g_autoptr (GFile) parent = own && !self->path ? g_file_get_parent (own) : NULL;

    for (guint s = 0; parent && s < self->project->samples->len; s++) {
        const FibProjectSample *sample = self->project->samples->pdata[s];
        g_autoptr (GFile) other =
            folder_of (((const FibStoredImage *) sample->images->pdata[0])->source->about.path);

        if (other && !g_file_equal (other, own) && g_file_has_parent (other, parent))
            return g_steal_pointer (&parent);
    }
    return g_steal_pointer (&own);
}

gboolean
fib_workspace_has_unsaved_work (FibWorkspace *self)
{
    return self->changes != self->saved_changes && !self->closed;
}

void
fib_workspace_close (FibWorkspace *self)
{
    if (self->closed)
        return;
    self->closed = TRUE;
    g_clear_handle_id (&self->autosave_timer, g_source_remove);
    g_cancellable_cancel (self->background);
    fib_session_cancel (self->session);
    fib_workspace_drop_own_draft (self);
}

static void
fib_workspace_finalize (GObject *object)
{
    FibWorkspace *self = FIB_WORKSPACE (object);

    g_clear_handle_id (&self->autosave_timer, g_source_remove);
    clear_live (&self->live);
    g_hash_table_unref (self->shelves);
    g_hash_table_unref (self->failures);
    g_hash_table_unref (self->results);
    fib_project_free (self->project);
    g_clear_pointer (&self->draft, fib_draft_free);
    g_clear_pointer (&self->found, fib_draft_free);
    g_string_free (self->unread, TRUE);
    g_free (self->path);
    g_object_unref (self->session);
    G_OBJECT_CLASS (fib_workspace_parent_class)->finalize (object);
}

static void
fib_workspace_class_init (FibWorkspaceClass *class)
{
    const char *const events[] = { "changed", "saved", "draft-found" };

    G_OBJECT_CLASS (class)->finalize = fib_workspace_finalize;
    for (gsize i = 0; i < G_N_ELEMENTS (events); i++)
        g_signal_new (events[i], FIB_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new ("project-wanted", FIB_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                  1, G_TYPE_STRING);
    g_signal_new ("snapshot-taken", FIB_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                  1, G_TYPE_POINTER);
}

static void
fib_workspace_init (FibWorkspace *self)
{
    self->project = fib_project_new ();
    self->shelves = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) fib_shelf_free);
    self->failures = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) fib_stored_image_unref, g_free);
    self->results = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) fib_stored_image_unref,
                                           (GDestroyNotify) fib_drop_result);
    g_signal_connect (self, "changed", G_CALLBACK (forget_old_results), NULL);
    self->unread = g_string_new (NULL);
    self->draft = fib_draft_new ();
    self->precision = FIB_USUAL_PRECISION;
}

FibWorkspace *
fib_workspace_new (FibSession *session)
{
    FibWorkspace *self = g_object_new (FIB_TYPE_WORKSPACE, NULL);

    self->session = g_object_ref (session);
    g_signal_connect_object (session, "document-changed", G_CALLBACK (on_session_changed), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (session, "picture-changed", G_CALLBACK (on_session_changed), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (session, "cancelled", G_CALLBACK (fib_jobs_cancel), self, G_CONNECT_SWAPPED);
    g_signal_connect_object (session, "page-wanted", G_CALLBACK (fib_workspace_open_page), self,
                             G_CONNECT_SWAPPED);
    return self;
}
