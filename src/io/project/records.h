#pragma once

/* Edits and fibres as the values that a project stores. `image` is the whole image's rectangle. Reading
 * checks every value; errors give the cause alone. */

#include "io/project/part.h"
#include "model/checkpoint.h"

FibPart *fib_edits_pack (const FibEdit *last);

/* Those of all the edits that have any. */
FibPart *fib_likenesses_pack (const FibEdit *last);

/* `likenesses` may be NULL. `*last` is NULL if there are no edits. */
gboolean fib_edits_unpack (const FibPart *part, const FibPart *likenesses, FibRect image, guint64 *budget,
                           FibEdit **last, GError **error);

/* All of a checkpoint but its planes. */
FibPart *fib_findings_pack (const FibCheckpoint *checkpoint);

/* Fills in the same. `checkpoint->result` is new, and has its region. */
gboolean fib_findings_unpack (const FibPart *part, FibRect image, guint64 *budget, FibCheckpoint *checkpoint,
                              GError **error);
