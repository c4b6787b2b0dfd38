#pragma once

/* Where a gesture gets the likenesses of its objects. */

#include "model/result.h"

/* Those of the objects that the gesture names in what the user is looking at. NULL if it is of a kind that
 * names none, or names something that is not there. */
GArray *fib_recall_from_result (const FibGesture *gesture, const FibResult *result);

/* Whether any edit up to this one names objects, and has no likenesses of them. */
gboolean fib_recall_is_needed (const FibEdit *last);

/* The same edits, with likenesses for those that lack them and that a checkpoint covers. `result`, `ids` and
 * `pinned` are the checkpoint's; `pinned` is written over. */
FibEdit *fib_recall_from_checkpoint (const FibEdit *last, const FibResult *result, const FibPlane *ids,
                                     FibPlane *pinned);
