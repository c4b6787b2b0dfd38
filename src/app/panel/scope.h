#pragma once

#include "app/panel/digest.h"
#include "app/project/workspace.h"

/* What the panel shows: the live image, or those images of its sample that are analysed and can be pooled
 * with it. Signals: "changed", never before there is a picture, and "digested". */
#define FIB_TYPE_SCOPE (fib_scope_get_type ())
G_DECLARE_FINAL_TYPE (FibScope, fib_scope, FIB, SCOPE, GObject)

FibScope *fib_scope_new (FibWorkspace *workspace);
FibWorkspace *fib_scope_get_workspace (FibScope *self);
FibSession *fib_scope_get_session (FibScope *self);

gboolean fib_scope_is_sample (FibScope *self);
void fib_scope_set_sample (FibScope *self, gboolean whole);

/* Of FibResult. The picture's own is among them. */
const GPtrArray *fib_scope_get_results (FibScope *self);

/* The FibStoredSource of each. */
const GPtrArray *fib_scope_get_images (FibScope *self);

/* NULL before "digested". Until the scope is digested again, it is of the results or the measure before. */
const FibDigest *fib_scope_get_digest (FibScope *self);
gboolean fib_scope_is_digested (FibScope *self);
