/* Brings image files and folders into a workspace. */

#include "app/desktop/recent.h"
#include "app/project/private.h"
#include "base/sandbox.h"
#include "io/image-file.h"
#include "io/project/project-file.h"
#include "study/inputs.h"
#include "synthetic/section.h"

#include <glib/gi18n.h>

/* What a dialog can show of the files that could not be read. */
#define MOST_UNREAD_BYTES 1000

static gboolean begin_import (FibWorkspace *self, FibJob *job);
static void import (FibJob *job);
static void on_imported (FibWorkspace *self, FibJob *job);
static void on_import_shown (FibWorkspace *self, FibJob *job);

/* clang-format off */
static const FibJobKind importing = {
    N_("Reading the image"), N_("Could Not Open the Image"), TRUE, begin_import, import, on_imported, on_import_shown,
};
/* clang-format on */

static gboolean
begin_import (FibWorkspace *self, FibJob *job)
{
    job->recipe = self->live.present ? self->live.present->recipe : fib_recipe_automatic ();
    /* A level chosen by eye suits only the image that it was chosen on. */
    if (fib_recipe_int (&job->recipe, FIB_PARAM_THRESHOLD_METHOD) == FIB_THRESHOLD_MANUAL)
        job->recipe.value[FIB_PARAM_THRESHOLD_METHOD] = fib_param_info (FIB_PARAM_THRESHOLD_METHOD)->initial;
    job->shows |= !self->live.present;
    if (self->live.present)
        job->like.document = fib_document_ref (self->live.present);
    return !fib_session_get_obstacle (self->session);
}

/* The pages of a file come from one sitting, so what the user set on one holds for the next. */
static FibDocument *
new_page (FibSource *source, const FibRecipe *recipe, const FibDocument *before)
{
    g_autoptr (FibDocument) fresh = fib_document_new (source, recipe);
    g_autoptr (FibDocument) untouched = fib_document_new (before->source, recipe);
    gboolean keeps_bar = before->region.height != untouched->region.height &&
                         before->region.width == source->grey->width &&
                         before->region.y + before->region.height <= source->grey->height;
    g_autoptr (FibDocument) cut =
        fib_document_with_region (fresh, keeps_bar ? before->region : fresh->region);

    return before->scale_origin == FIB_SCALE_FROM_FILE
               ? g_steal_pointer (&cut)
               : fib_document_with_scale (cut, before->pixel_size_um, before->scale_origin);
}

/* One bad file does not stop the rest, so its failure is kept apart from the job's. */
static void
import (FibJob *job)
{
    g_autoptr (GError) failure = NULL;
    g_autoptr (FibSource) source =
        job->path ? fib_image_file_read_chosen (job->path, (FibImageChoice){ job->page, job->channel },
                                                job->cancellable, &failure)
                  : fib_synthetic_example ();

    if (g_cancellable_set_error_if_cancelled (job->cancellable, &job->error))
        return;
    if (failure) {
        job->unread = g_strdup (failure->message);
        return;
    }

    const FibDocument *before = job->like.document;
    g_autoptr (FibDocument) fresh = before && job->replaces ? new_page (source, &job->recipe, before)
                                                            : fib_document_new (source, &job->recipe);
    job->forms.document = fib_document_with_model (fresh, before ? before->model : NULL);
    job->forms.stored = fib_stored_image_pack (job->forms.document, (FibImageForms){ 0 });
}

/* Its fibres would count twice. */
static const FibStoredSource *
find_twin (const FibProject *project, const FibSource *source)
{
    g_autoptr (GPtrArray) images = fib_project_images (project);

    for (guint i = 0; i < images->len; i++) {
        const FibStoredSource *other = ((const FibStoredImage *) images->pdata[i])->source;
        if (g_strcmp0 (other->about.path, source->path) == 0 &&
            g_strcmp0 (other->about.sha256, source->sha256) == 0 && other->about.page == source->page &&
            other->about.channel == source->channel)
            return other;
    }
    return NULL;
}

/* Two folders of one name may hold two pulps, so the later gets a number. */
static char *
name_for_folder (const FibProject *project, const char *wanted, const char *path)
{
    g_autofree char *folder = g_path_get_dirname (path);

    for (int number = 1;; number++) {
        g_autofree char *name = number == 1 ? g_strdup (wanted) : g_strdup_printf ("%s (%d)", wanted, number);
        const FibProjectSample *sample = fib_project_sample_called (project, name);
        const char *other = sample && sample->images->len
                                ? ((const FibStoredImage *) sample->images->pdata[0])->source->about.path
                                : NULL;
        g_autofree char *other_folder = other ? g_path_get_dirname (other) : NULL;

        if (!other || g_str_equal (folder, other_folder))
            return g_steal_pointer (&name);
    }
}

/* Samples are compared with the first, which must not be the example that someone has practised on. */
static void
put_example_last (FibProject *project)
{
    const FibProjectSample *first = project->samples->pdata[0];

    if (!((const FibStoredImage *) first->images->pdata[0])->source->about.path)
        g_ptr_array_add (project->samples, g_ptr_array_steal_index (project->samples, 0));
}

static void
add_image (FibWorkspace *self, FibJob *job)
{
    const FibStoredSource *live = fib_workspace_get_live (self);
    gboolean joins_live = live && !job->sample && live->about.path && job->path;
    g_autofree char *folder = fib_sandbox_real_folder (job->path);
    g_autofree char *name =
        job->sample ? name_for_folder (self->project, job->sample, job->path)
        : job->path ? fib_inputs_sample_name ((const char *[]){ folder ? folder : job->path, NULL })
                    : g_strdup (_ ("Example"));
    FibProjectSample *sample = joins_live ? fib_project_sample_of (self->project, live)
                                          : fib_project_sample_called (self->project, name);

    g_ptr_array_add ((sample ? sample : fib_workspace_add_sample (self, name))->images,
                     fib_stored_image_ref (job->forms.stored));
    if (!sample)
        put_example_last (self->project);
    if (self->path || fib_workspace_has_unsaved_work (self))
        fib_workspace_note_change (self);
}

static FibJob *
next_import (FibWorkspace *self)
{
    for (const GList *each = self->jobs.head->next; each; each = each->next)
        if (((FibJob *) each->data)->kind == &importing)
            return each->data;
    return NULL;
}

static void
note_unread (FibWorkspace *self, const char *message)
{
    if (self->unread->len < MOST_UNREAD_BYTES)
        g_string_append_printf (self->unread, "%s%s", self->unread->len ? "\n\n" : "", message);
    else if (!g_str_has_suffix (self->unread->str, "…"))
        g_string_append (self->unread, "\n\n…");
}

static void
report_unread (FibWorkspace *self)
{
    if (self->unread->len > 0 && !next_import (self)) {
        g_signal_emit_by_name (self->session, "failed", _ (importing.heading), self->unread->str);
        g_string_truncate (self->unread, 0);
    }
}

/* A folder stands for its images. Turning a page opens nothing new. */
static void
note_recent (const FibJob *job)
{
    if (!job->forms.document || !job->path || job->replaces)
        return;

    g_autofree char *folder = job->sample ? g_path_get_dirname (job->path) : NULL;
    fib_recent_add (folder ? folder : job->path);
}

static void
on_imported (FibWorkspace *self, FibJob *job)
{
    const FibStoredSource *twin =
        job->forms.document ? find_twin (self->project, job->forms.document->source) : NULL;

    note_recent (job);
    if (!job->forms.document) {
        note_unread (self, job->unread);
        if (job->shows && next_import (self))
            next_import (self)->shows = TRUE;
    } else if (twin && job->shows) {
        fib_workspace_show (self, twin);
    } else if (job->shows) {
        job->history = fib_history_new (job->forms.document);
    } else if (!twin) {
        add_image (self, job);
    }
    report_unread (self);
}

static gboolean
live_is_untouched (FibWorkspace *self)
{
    const FibLiveImage *live = &self->live;

    return live->history && !self->path && !fib_history_undo_label (live->history) &&
           !fib_history_redo_label (live->history) && !live->present->edits && !live->present->checkpoint;
}

/* The example makes way for real images, and a page that was only leafed past for the next. So does
 * one channel for another, whose fibres would count twice, unless work would be lost. */
static void
on_import_shown (FibWorkspace *self, FibJob *job)
{
    const FibDocument *present = self->live.present;
    gboolean same_field = job->replaces && present && present->source->page == job->page;

    job->replaces = present && ((same_field && !present->edits && !present->mask) ||
                                (live_is_untouched (self) && (job->replaces || !present->source->path)));
    add_image (self, job);
    fib_live_replace (self, job);
}

static void
list_argument (FibJob *job, const char *argument, GPtrArray *images, GString *unread)
{
    const char *arguments[] = { argument, NULL };
    g_autoptr (GError) failure = NULL;

    if (fib_project_file_is (argument)) {
        if (job->path)
            g_string_append_printf (unread, "%s\n", _ ("A window holds one project at a time"));
        else
            job->path = g_strdup (argument);
        return;
    }

    g_autoptr (GPtrArray) remarks = g_ptr_array_new_with_free_func (g_free);
    g_autoptr (GPtrArray) found = fib_inputs_survey (arguments, remarks, &failure);
    g_autofree char *sample =
        g_file_test (argument, G_FILE_TEST_IS_DIR) ? fib_inputs_sample_name (arguments) : NULL;
    if (!found)
        g_string_append_printf (unread, "%s\n", failure->message);
    for (guint i = 0; i < remarks->len; i++)
        g_string_append_printf (unread, "%s\n", (const char *) remarks->pdata[i]);
    for (guint i = 0; found && i < found->len; i++) {
        g_ptr_array_add (images, g_strdup (found->pdata[i]));
        g_ptr_array_add (job->samples, g_strdup (sample));
    }
}

/* Turns the job's paths into those of images, each with its folder's sample. */
static void
list_images (FibJob *job)
{
    g_autoptr (GPtrArray) arguments = job->paths;
    GString *unread = g_string_new (NULL);

    job->paths = g_ptr_array_new_with_free_func (g_free);
    job->samples = g_ptr_array_new_with_free_func (g_free);
    for (guint i = 0; i < arguments->len; i++)
        list_argument (job, arguments->pdata[i], job->paths, unread);
    job->unread = g_strchomp (g_string_free (unread, FALSE));
    g_cancellable_set_error_if_cancelled (job->cancellable, &job->error);
}

static void
on_listed (FibWorkspace *self, FibJob *job)
{
    if (*job->unread)
        note_unread (self, job->unread);
    if (job->path)
        g_signal_emit_by_name (self, "project-wanted", job->path);
    for (guint i = 0; i < job->paths->len; i++)
        fib_jobs_add (self,
                      (FibJob){ &importing, .path = g_strdup (job->paths->pdata[i]),
                                .sample = g_strdup (job->samples->pdata[i]), .page = 1, .shows = i == 0 });
    report_unread (self);
}

void
fib_workspace_open (FibWorkspace *self, GFile *const *files, guint count)
{
    static const FibJobKind listing = { N_ ("Reading the image"), .work = list_images, .end = on_listed };
    GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

    for (guint i = 0; i < count; i++) {
        g_autofree char *name = g_file_get_parse_name (files[i]);
        g_autofree char *message =
            g_strdup_printf (_ ("%s: Only files on this computer can be opened"), name);

        if (g_file_peek_path (files[i]))
            g_ptr_array_add (paths, g_file_get_path (files[i]));
        else
            note_unread (self, message);
    }
    fib_jobs_add (self, (FibJob){ &listing, .paths = paths });
}

void
fib_workspace_open_example (FibWorkspace *self)
{
    fib_jobs_add (self, (FibJob){ &importing, .shows = TRUE });
}

void
fib_workspace_open_page (FibWorkspace *self, int page, FibChannel channel)
{
    fib_jobs_add (self, (FibJob){ &importing,
                                  .path = g_strdup (fib_session_get_document (self->session)->source->path),
                                  .page = page, .channel = channel, .shows = TRUE, .replaces = TRUE });
}
