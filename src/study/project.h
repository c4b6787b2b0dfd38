#pragma once

/* What both programs do with a project in memory. An image goes by its FibStoredSource, which outlasts every
 * change to it. */

#include "engine/engine.h"
#include "io/project/contents.h"

/* Each is NULL if the project has no such image or sample. */
FibStoredImage *fib_project_find (const FibProject *project, const FibStoredSource *source);
FibProjectSample *fib_project_sample_of (const FibProject *project, const FibStoredSource *source);
FibProjectSample *fib_project_sample_called (const FibProject *project, const char *name);

/* Does nothing if there is no such image. */
void fib_project_replace (FibProject *project, const FibStoredSource *source, FibStoredImage *image);

/* A sample goes with its last image. */
void fib_project_remove (FibProject *project, const FibStoredSource *source);

/* Evaluates the document, and packs it with a checkpoint that covers all its edits. */
FibStoredImage *fib_project_analyse (FibEngine *engine, FibDocument *document, FibImageForms like,
                                     GCancellable *cancellable, GError **error);
