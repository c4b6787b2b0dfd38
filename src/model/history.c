#include "model/history.h"

struct FibHistory {
    GPtrArray *documents;
    GPtrArray *labels; /* of the step that led to each */
    guint cursor;
};

FibHistory *
fib_history_new (FibDocument *first)
{
    FibHistory *history = g_rc_box_new0 (FibHistory);

    history->documents = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_document_unref);
    history->labels = g_ptr_array_new ();
    g_ptr_array_add (history->documents, fib_document_ref (first));
    g_ptr_array_add (history->labels, NULL);
    return history;
}

FibHistory *
fib_history_ref (FibHistory *history)
{
    return g_rc_box_acquire (history);
}

static void
clear (gpointer data)
{
    FibHistory *history = data;
    g_ptr_array_unref (history->documents);
    g_ptr_array_unref (history->labels);
}

void
fib_history_unref (FibHistory *history)
{
    g_rc_box_release_full (history, clear);
}

FibDocument *
fib_history_present (const FibHistory *history)
{
    return history->documents->pdata[history->cursor];
}

void
fib_history_add (FibHistory *history, FibDocument *document, const char *label)
{
    fib_document_ref (document);
    history->cursor++;
    g_ptr_array_set_size (history->documents, (int) history->cursor);
    g_ptr_array_set_size (history->labels, (int) history->cursor);
    g_ptr_array_add (history->documents, document);
    g_ptr_array_add (history->labels, (gpointer) label);
}

const char *
fib_history_undo_label (const FibHistory *history)
{
    return history->labels->pdata[history->cursor];
}

const char *
fib_history_redo_label (const FibHistory *history)
{
    return history->cursor + 1 < history->labels->len ? history->labels->pdata[history->cursor + 1] : NULL;
}

gboolean
fib_history_undo (FibHistory *history)
{
    if (history->cursor == 0)
        return FALSE;
    history->cursor--;
    return TRUE;
}

gboolean
fib_history_redo (FibHistory *history)
{
    if (history->cursor + 1 == history->documents->len)
        return FALSE;
    history->cursor++;
    return TRUE;
}

gboolean
fib_history_go_to (FibHistory *history, const FibDocument *document)
{
    guint index = 0;

    if (!g_ptr_array_find (history->documents, document, &index))
        return FALSE;
    history->cursor = index;
    return TRUE;
}
