#pragma once

#include "model/document.h"

/* Every state of one image, with a cursor on the present one. It has no limit, as documents share their
 * parts. Reference counted, for one thread. Labels are static and translated, as in "Undo Cut". */
typedef struct FibHistory FibHistory;

FibHistory *fib_history_new (FibDocument *first);
FibHistory *fib_history_ref (FibHistory *history);
void fib_history_unref (FibHistory *history);

FibDocument *fib_history_present (const FibHistory *history);

/* One step on from the present. What could be redone is dropped. */
void fib_history_add (FibHistory *history, FibDocument *document, const char *label);

/* NULL where there is no such step. */
const char *fib_history_undo_label (const FibHistory *history);
const char *fib_history_redo_label (const FibHistory *history);

/* FALSE, with the cursor where it was, if there is nowhere to go. */
gboolean fib_history_undo (FibHistory *history);
gboolean fib_history_redo (FibHistory *history);
gboolean fib_history_go_to (FibHistory *history, const FibDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibHistory, fib_history_unref)
