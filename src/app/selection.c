#include "app/selection.h"

guint
fib_selection_count (FibSession *session)
{
    const FibDocument *shown = fib_session_get_shown_document (session);

    return shown && shown->source == fib_session_get_document (session)->source
               ? g_hash_table_size (fib_session_get_selection (session))
               : 0;
}

GArray *
fib_selection_anchors (FibSession *session)
{
    GArray *anchors = g_array_new (FALSE, FALSE, sizeof (FibPoint));
    if (fib_selection_count (session) == 0)
        return anchors;

    g_autoptr (GPtrArray) selected = fib_session_list_selected (session);
    for (guint i = 0; i < selected->len; i++)
        g_array_append_val (anchors, ((const FibFibre *) selected->pdata[i])->anchor);
    return anchors;
}

gboolean
fib_selection_edit (FibSession *session, FibGesture gesture)
{
    g_autoptr (GArray) anchors = fib_selection_anchors (session);

    gesture.points = (const FibPoint *) anchors->data;
    gesture.count = (int) anchors->len;
    if (gesture.count > 0)
        fib_session_edit (session, &gesture);
    return gesture.count > 0;
}
