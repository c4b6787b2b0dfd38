#pragma once

#include "io/project/contents.h"

/* Unsaved work, kept in a folder of its own under the user's state folder. Whoever holds a draft holds a lock
 * on it, which the system lifts if the process dies. Use each from one thread at a time. */
typedef struct FibDraft FibDraft;

/* Touches no file until it is written. */
FibDraft *fib_draft_new (void);

/* The newest draft that nobody holds, now held by the caller; or NULL. */
FibDraft *fib_draft_find_abandoned (void);

/* Writes only the parts that it lacks, and replaces its earlier state atomically. `origin` is the project's
 * own file, or NULL. */
gboolean fib_draft_write (FibDraft *draft, const FibProject *project, const char *origin, GError **error);
FibProject *fib_draft_read (const FibDraft *draft, GCancellable *cancellable, GError **error);

/* As last written. The origin may be NULL; the time is in seconds since 1970. */
const char *fib_draft_origin (const FibDraft *draft);
gint64 fib_draft_time (const FibDraft *draft);

/* Deletes its files. It may be written again. */
void fib_draft_discard (FibDraft *draft);

/* Lets go of it, and leaves its files. */
void fib_draft_free (FibDraft *draft);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibDraft, fib_draft_free)
