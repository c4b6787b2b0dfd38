#pragma once

#include "app/project/workspace.h"

/* What the panel shows: the live image, or those images of its sample that are analysed and can be pooled
 * with it. Signal: "changed", never before there is a picture. */
#define FIB_TYPE_SCOPE (fib_scope_get_type ())
G_DECLARE_FINAL_TYPE (FibScope, fib_scope, FIB, SCOPE, GObject)

FibScope *fib_scope_new (FibWorkspace *workspace);
FibWorkspace *fib_scope_get_workspace (FibScope *self);
FibSession *fib_scope_get_session (FibScope *self);

gboolean fib_scope_is_sample (FibScope *self);
void fib_scope_set_sample (FibScope *self, gboolean whole);

/* Of FibResult. The picture's own is among them. */
const GPtrArray *fib_scope_get_results (FibScope *self);

/* How many of the sample's images are not. */
guint fib_scope_count_missing (FibScope *self);

/* The image that one of the results is of. */
const FibStoredSource *fib_scope_image_of (FibScope *self, const FibResult *result);
