#pragma once

/* Shared by the files that make up FibWorkspace. */

#include "app/project/workspace.h"
#include "io/project/draft.h"
#include "study/shelf.h"

typedef struct FibJob FibJob;

/* The steps of a job, in order; any may be NULL. All but `work` run on the main thread, and none runs after a
 * failure. */
typedef struct {
    const char *label;   /* marked for translation; NULL for a job that is unseen and cannot be cancelled */
    const char *heading; /* the same, for a failure */
    gboolean settles;    /* it first gets a checkpoint of the live image */
    gboolean (*begin) (FibWorkspace *self, FibJob *job); /* FALSE if there is nothing to do */
    void (*work) (FibJob *job);
    void (*end) (FibWorkspace *self, FibJob *job);
    /* Once the session shows the job's history, if it has one by now. */
    void (*arrived) (FibWorkspace *self, FibJob *job);
} FibJobKind;

/* Owns what it points to, but for `image`. Each kind uses some of it. */
struct FibJob {
    const FibJobKind *kind;
    const FibStoredSource *image; /* only ever compared */
    char *path, *sample;
    char *unread; /* failures that do not end the job */
    int page;
    FibChannel channel;
    gboolean shows, replaces; /* its image is to be live; and the live one is to go */
    FibRecipe recipe;
    double pixel_size_um;
    GPtrArray *paths, *samples; /* of text */
    FibProject *project;
    FibDraft *draft;
    FibShelf *shelf;
    FibHistory *history;
    FibImageForms forms, like;
    guint changes;

    FibWorkspace *workspace;
    GCancellable *cancellable;
    GError *error;
};

typedef struct {
    FibHistory *history;
    FibDocument *present; /* as last seen */
    FibImageForms base;   /* an earlier state, whose parts are packed already */

    /* That document with a checkpoint of all its edits, and packed if it has been. */
    FibDocument *settled_from;
    FibImageForms settled;
} FibLiveImage;

struct _FibWorkspace {
    GObject parent;

    FibSession *session;
    FibProject *project;
    char *path;
    FibLiveImage live;
    GHashTable *shelves;  /* from FibStoredSource to FibShelf */
    GHashTable *failures; /* from FibStoredImage to text */
    GHashTable *results;  /* from FibStoredImage to its FibResult, once that was asked for */
    guint changes, saved_changes;

    GQueue jobs; /* the first is under way, if `busy` */
    gboolean busy, arriving, closed;
    GString *unread; /* why files that were opened together could not be read */

    FibDraft *draft; /* NULL while a job has it */
    FibDraft *found;
    guint autosave_timer;
    gboolean autosave_failed;

    GCancellable *background; /* NULL unless it runs */
    gboolean paused;

    FibQuery query;
    double precision;
};

/* jobs.c */

/* Each takes over what `job` points to. */
void fib_jobs_add (FibWorkspace *self, FibJob job);
void fib_jobs_add_next (FibWorkspace *self, FibJob job);

/* Drops those of the kind that wait. */
void fib_jobs_drop (FibWorkspace *self, const FibJobKind *kind);
void fib_jobs_cancel (FibWorkspace *self);

/* After any change of the session's document or picture. */
void fib_jobs_check_arrival (FibWorkspace *self);

/* workspace.c */

void fib_workspace_note_change (FibWorkspace *self);
FibImageForms fib_image_forms_share (FibImageForms forms);

/* With the operator of the preferences. */
FibProjectSample *fib_workspace_add_sample (FibWorkspace *self, const char *name);

/* Three steps that bring the project's state of the live image up to date: as `begin`, in `work`, as `end`.
 */
void fib_live_take (FibWorkspace *self, FibJob *job);
void fib_live_pack (FibJob *job);
void fib_live_keep (FibWorkspace *self, FibJob *job);

/* In `work`: the history of the job's stored image and shelf. */
void fib_live_unpack (FibJob *job);

/* As `arrived`: the job's image is live, and the one before is packed away or removed. */
void fib_live_replace (FibWorkspace *self, FibJob *job);

/* opening.c */

void fib_workspace_open_page (FibWorkspace *self, int page, FibChannel channel);

/* saving.c */

void fib_workspace_plan_autosave (FibWorkspace *self);
void fib_workspace_drop_own_draft (FibWorkspace *self);

/* background.c */

/* Starts on the images that lack a result, unless it is at work already. */
void fib_background_wake (FibWorkspace *self);
