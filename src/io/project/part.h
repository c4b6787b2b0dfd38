#pragma once

#include "base/id-runs.h"

#include <gio/gio.h>

/* One packed piece of a project: a gzip stream, exactly as a project file holds it. A large one lies in a
 * nameless file of the user's cache folder if it can, and else in memory. Immutable, and reference counted
 * across threads. Errors give the cause alone. */
typedef struct FibPart FibPart;

/* From bytes that are packed already. */
FibPart *fib_part_new (GBytes *packed);
FibPart *fib_part_ref (FibPart *part);
void fib_part_unref (FibPart *part);

GBytes *fib_part_bytes (const FibPart *part);

/* No other part has it, in any process. Fit for a file's name. */
const char *fib_part_identity (const FibPart *part);

FibPart *fib_part_from_plane (const FibPlane *plane);

/* The same as from their plane, which is never whole in memory. */
FibPart *fib_part_from_runs (const FibIdRuns *runs);

FibPlane *fib_part_to_plane (const FibPart *part, FibPixelType type, int width, int height, GError **error);

/* Sinks a floating value. */
FibPart *fib_part_from_value (GVariant *value);

/* Takes the unpacked size from `budget`, and fails if that is not enough. */
GVariant *fib_part_to_value (const FibPart *part, const char *type, guint64 *budget, GError **error);

/* Says that the project is damaged at `what`, a word of the file format. Returns FALSE. */
gboolean fib_project_damaged (GError **error, const char *what);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibPart, fib_part_unref)
