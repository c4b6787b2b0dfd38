#include "app/selection.h"

GArray *
fib_selection_anchors (FibSession *session)
{
    const FibPicture *picture = fib_session_get_picture (session);
    GArray *anchors = g_array_new (FALSE, FALSE, sizeof (FibPoint));

    if (!picture ||
        fib_session_get_document (session)->source != fib_session_get_shown_document (session)->source)
        return anchors;
    for (guint i = 0; i < picture->result->fibres->len; i++) {
        const FibFibre *fibre = picture->result->fibres->pdata[i];
        if (g_hash_table_contains (fib_session_get_selection (session), GUINT_TO_POINTER (fibre->id)))
            g_array_append_val (anchors, fibre->anchor);
    }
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
