/* A workspace's project file, its draft, and recipe files. */

#include "app/desktop/recent.h"
#include "app/project/private.h"
#include "base/error.h"
#include "io/project/project-file.h"
#include "io/recipe-file.h"
#include "study/inputs.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* From the first change that is not in the draft. A run of strokes is then written together. */
#define AUTOSAVE_DELAY_MS 1500

static gboolean
borrow_draft (FibWorkspace *self, FibJob *job)
{
    job->draft = g_steal_pointer (&self->draft);
    return TRUE;
}

static void
discard_draft (FibJob *job)
{
    fib_draft_discard (job->draft);
}

static void
return_draft (FibWorkspace *self, FibJob *job)
{
    self->draft = g_steal_pointer (&job->draft);
}

static gboolean
begin_dropping_draft (FibWorkspace *self, FibJob *job)
{
    return !fib_workspace_has_unsaved_work (self) && borrow_draft (self, job);
}

void
fib_workspace_drop_own_draft (FibWorkspace *self)
{
    static const FibJobKind dropping = { .begin = begin_dropping_draft,
                                         .work = discard_draft,
                                         .end = return_draft };
    fib_jobs_add (self, (FibJob){ &dropping });
}

static gboolean
take_snapshot (FibWorkspace *self, FibJob *job)
{
    if (!self->live.history)
        return FALSE;
    job->project = fib_project_copy (self->project);
    fib_live_take (self, job);
    return TRUE;
}

static void
on_snapshot_packed (FibWorkspace *self, FibJob *job)
{
    fib_live_keep (self, job);
    g_signal_emit_by_name (self, "snapshot-taken", job->project);
}

void
fib_workspace_take_snapshot (FibWorkspace *self)
{
    static const FibJobKind taking = {
        .settles = TRUE, .begin = take_snapshot, .work = fib_live_pack, .end = on_snapshot_packed
    };

    fib_session_keep_draft (self->session);
    fib_jobs_add (self, (FibJob){ &taking });
}

static gboolean
begin_autosave (FibWorkspace *self, FibJob *job)
{
    job->path = g_strdup (self->path);
    return fib_workspace_has_unsaved_work (self) && take_snapshot (self, job) && borrow_draft (self, job);
}

static void
autosave (FibJob *job)
{
    g_autoptr (GError) failure = NULL;

    fib_live_pack (job);
    if (!fib_draft_write (job->draft, job->project, job->path, &failure))
        job->unread = g_strdup (failure->message);
}

/* A failure is told once, until autosaving has worked again. */
static void
on_autosaved (FibWorkspace *self, FibJob *job)
{
    return_draft (self, job);
    fib_live_keep (self, job);
    if (job->unread && !self->autosave_failed)
        g_set_error (&job->error, FIB_ERROR, FIB_ERROR_FILE,
                     _ ("%s\n\nYour work is still here. Save it to keep it safe."), job->unread);
    self->autosave_failed = job->unread != NULL;
}

static void
on_autosave_due (gpointer data)
{
    static const FibJobKind autosaving = {
        .heading = N_ ("Could Not Autosave"), .begin = begin_autosave, .work = autosave, .end = on_autosaved
    };
    FibWorkspace *self = data;

    self->autosave_timer = 0;
    /* Ahead of a folder's many images. */
    fib_jobs_add_next (self, (FibJob){ &autosaving });
}

void
fib_workspace_plan_autosave (FibWorkspace *self)
{
    if (!self->autosave_timer && !self->closed)
        self->autosave_timer = g_timeout_add_once (AUTOSAVE_DELAY_MS, on_autosave_due, self);
}

static gboolean
check_spared (const FibProject *project, const char *path, GError **error)
{
    g_autoptr (GPtrArray) images = fib_project_images (project);
    g_autofree char *shown = g_filename_display_name (path);

    for (guint i = 0; i < images->len; i++) {
        if (fib_inputs_same_file (path, ((const FibStoredImage *) images->pdata[i])->source->about.path)) {
            g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _ ("%s: This would replace one of the images"),
                         shown);
            return FALSE;
        }
    }
    return TRUE;
}

static void
save (FibJob *job)
{
    fib_live_pack (job);
    if (check_spared (job->project, job->path, &job->error))
        fib_project_file_write (job->path, job->project, job->cancellable, &job->error);
}

static void
on_saved (FibWorkspace *self, FibJob *job)
{
    fib_live_keep (self, job);
    g_free (self->path);
    self->path = g_steal_pointer (&job->path);
    self->saved_changes = job->changes;
    fib_recent_add (self->path);
    fib_workspace_drop_own_draft (self);
    g_signal_emit_by_name (self, "saved");
}

void
fib_workspace_save (FibWorkspace *self, const char *path)
{
    static const FibJobKind saving = { N_ ("Saving"), N_ ("Could Not Save the Project"),
                                       TRUE,          take_snapshot,
                                       save,          on_saved };

    fib_session_keep_draft (self->session);
    fib_jobs_add (self, (FibJob){ &saving, .path = g_strdup (path) });
}

static void
load (FibJob *job)
{
    job->project = job->draft ? fib_draft_read (job->draft, job->cancellable, &job->error)
                              : fib_project_file_read (job->path, job->cancellable, &job->error);
    if (!job->project)
        return;

    g_autoptr (GPtrArray) images = fib_project_images (job->project);
    if (images->len == 0) {
        g_set_error_literal (&job->error, FIB_ERROR, FIB_ERROR_FILE, _ ("The project holds no images"));
        return;
    }
    job->forms.stored = fib_stored_image_ref (images->pdata[0]);
    fib_live_unpack (job);
}

static void
discard_later (FibWorkspace *self, FibDraft *draft)
{
    static const FibJobKind discarding = { .work = discard_draft };
    fib_jobs_add_next (self, (FibJob){ &discarding, .draft = draft });
}

static void
free_project (FibJob *job)
{
    g_clear_pointer (&job->project, fib_project_free);
}

static void
on_loaded (FibWorkspace *self, FibJob *job)
{
    /* The one before may have many files to close, and many objects. */
    static const FibJobKind freeing = { .work = free_project };

    job->replaces = TRUE;
    fib_live_replace (self, job);
    g_cancellable_cancel (self->background);
    g_hash_table_remove_all (self->shelves);
    g_hash_table_remove_all (self->failures);
    fib_jobs_add_next (self, (FibJob){ &freeing, .project = self->project });
    self->project = g_steal_pointer (&job->project);
    g_free (self->path);
    self->path = g_steal_pointer (&job->path);
    if (self->path && !job->draft)
        fib_recent_add (self->path);
    self->saved_changes = self->changes;
    self->changes += job->draft != NULL;
    discard_later (self, self->draft);
    self->draft = job->draft ? g_steal_pointer (&job->draft) : fib_draft_new ();
}

/* clang-format off */
static const FibJobKind loading = {
    N_("Opening the project"), N_("Could Not Open the Project"), .work = load, .arrived = on_loaded,
};
/* clang-format on */

void
fib_workspace_load (FibWorkspace *self, const char *path)
{
    fib_jobs_add (self, (FibJob){ &loading, .path = g_strdup (path) });
}

static void
find_draft (FibJob *job)
{
    job->draft = fib_draft_find_abandoned ();
}

static void
on_draft_sought (FibWorkspace *self, FibJob *job)
{
    if (job->draft && !self->found && !self->closed) {
        self->found = g_steal_pointer (&job->draft);
        g_signal_emit_by_name (self, "draft-found");
    }
}

void
fib_workspace_look_for_draft (FibWorkspace *self)
{
    static const FibJobKind seeking = { .work = find_draft, .end = on_draft_sought };
    fib_jobs_add (self, (FibJob){ &seeking });
}

char *
fib_workspace_describe_draft (FibWorkspace *self)
{
    g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (fib_draft_time (self->found));
    g_autofree char *when = time ? g_date_time_format (time, "%F %R") : g_strdup ("?");
    const char *origin = fib_draft_origin (self->found);
    g_autofree char *name = origin ? g_filename_display_basename (origin) : NULL;

    return name ? g_strdup_printf (_ ("Fibresect ended before the changes to “%s” were saved. They were last "
                                      "autosaved at %s."),
                                   name, when)
                : g_strdup_printf (
                      _ ("Fibresect ended before a new project was saved. It was last autosaved at %s."),
                      when);
}

void
fib_workspace_restore_draft (FibWorkspace *self)
{
    char *origin = g_strdup (fib_draft_origin (self->found));
    GStatBuf status;

    /* A project that was saved since holds newer work, so Save must ask for a name. */
    if (origin && g_stat (origin, &status) == 0 && status.st_mtime > fib_draft_time (self->found))
        g_clear_pointer (&origin, g_free);
    fib_jobs_add (self, (FibJob){ &loading, .path = origin, .draft = g_steal_pointer (&self->found) });
}

void
fib_workspace_discard_draft (FibWorkspace *self)
{
    discard_later (self, g_steal_pointer (&self->found));
    fib_workspace_look_for_draft (self);
}

void
fib_workspace_leave_draft (FibWorkspace *self)
{
    g_clear_pointer (&self->found, fib_draft_free);
}

static void
read_recipe (FibJob *job)
{
    fib_recipe_file_read (job->path, &job->recipe, &job->error);
}

static void
on_recipe_read (FibWorkspace *self, FibJob *job)
{
    if (!g_cancellable_is_cancelled (job->cancellable))
        fib_session_set_recipe (self->session, &job->recipe);
}

void
fib_workspace_load_recipe (FibWorkspace *self, const char *path)
{
    static const FibJobKind reading = { N_ ("Reading the recipe"), N_ ("Could Not Open the Recipe"),
                                        .work = read_recipe, .end = on_recipe_read };
    fib_jobs_add (self, (FibJob){ &reading, .path = g_strdup (path) });
}

static void
write_recipe (FibJob *job)
{
    if (check_spared (job->project, job->path, &job->error))
        fib_recipe_file_write (job->path, &job->recipe, &job->error);
}

void
fib_workspace_save_recipe (FibWorkspace *self, const char *path)
{
    static const FibJobKind writing = { .heading = N_ ("Could Not Save the Recipe"), .work = write_recipe };

    fib_jobs_add (self,
                  (FibJob){ &writing, .path = g_strdup (path), .project = fib_project_copy (self->project),
                            .recipe = fib_session_get_document (self->session)->recipe });
}
