#pragma once

/* The selected objects as the subject of an edit. */

#include "app/session.h"

/* Of FibPoint, by rising id. Empty while the picture is of another image than the document. */
GArray *fib_selection_anchors (FibSession *session);
guint fib_selection_count (FibSession *session);

/* Makes the edit with the anchors as its points. FALSE if there are none. */
gboolean fib_selection_edit (FibSession *session, FibGesture gesture);
