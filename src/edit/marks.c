/* The tools that change no pixel. */

#include "edit/tools.h"

void
fib_tool_mark (const FibHand *hand)
{
    const FibGesture *gesture = hand->gesture;
    g_autoptr (GArray) ids = fib_hand_objects (hand);

    for (guint i = 0; i < ids->len; i++) {
        FibFibre *fibre = fib_hand_take (hand, g_array_index (ids, guint32, i));

        if (gesture->kind == FIB_EDIT_NOTE) {
            g_free (fibre->marks.note);
            fibre->marks.note = gesture->text && *gesture->text ? g_strdup (gesture->text) : NULL;
            continue;
        }
        if (gesture->kind != FIB_EDIT_ACCEPT)
            fibre->marks.verdict =
                gesture->kind == FIB_EDIT_INCLUDE ? FIB_VERDICT_INCLUDE : FIB_VERDICT_EXCLUDE;
        fibre->marks.accepted = TRUE;
        fib_fibre_heed_marks (fibre);
    }
}

static void
give_class (const FibHand *hand, const GArray *ids, FibClass kind)
{
    for (guint i = 0; i < ids->len; i++) {
        FibFibre *fibre = fib_hand_take (hand, g_array_index (ids, guint32, i));
        fibre->marks.class_given = fibre->marks.accepted = kind != FIB_CLASS_UNKNOWN;
        if (fibre->marks.class_given)
            fibre->kind = kind;
    }
    fib_board_remeasure (hand->board, ids);
}

void
fib_tool_set_class (const FibHand *hand)
{
    g_autoptr (GArray) ids = fib_hand_objects (hand);
    give_class (hand, ids, hand->gesture->given_class);
}

/* The stroke only names the ribbon; its own darkest line is truer than any hand's. */
void
fib_tool_lumen_line (const FibHand *hand)
{
    g_autoptr (FibPath) stroke = fib_hand_stroke (hand, 0);
    g_autofree guint *votes = g_new0 (guint, hand->board->fibres->len);
    g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
    guint32 ribbon = 0;

    for (int i = 0; i < stroke->count; i++) {
        guint32 id =
            fib_board_id_near (hand->board, stroke->points[i], hand->board->scene.wall_px / 2 + 1, NULL);
        if (id && ++votes[id] > votes[ribbon])
            ribbon = id;
    }
    if (ribbon)
        give_class (hand, g_array_append_val (ids, ribbon), FIB_CLASS_COLLAPSED);
}

static void
add_objects_near (const FibBoard *board, const FibPath *area, GArray *ids)
{
    FibRect bounds = fib_path_bounds (area);

    for (guint32 id = 1; id < board->fibres->len; id++) {
        const FibFibre *fibre = board->fibres->pdata[id];
        if (fibre && !fib_rect_is_empty (fib_rect_intersect (fibre->box, bounds)))
            g_array_append_val (ids, id);
    }
}

void
fib_tool_ignore (const FibHand *hand)
{
    FibBoard *board = hand->board;
    g_autoptr (FibPath) path = fib_path_copy (hand->path);
    g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));

    fib_board_keep_ignored (board);
    fib_path_move (path, (FibPoint){ board->region.x, board->region.y });
    if (hand->gesture->kind == FIB_EDIT_UNIGNORE) {
        for (guint i = board->ignored->len; i-- > 0;) {
            if (fib_path_contains (board->ignored->pdata[i], path->points[0])) {
                add_objects_near (board, board->ignored->pdata[i], ids);
                g_ptr_array_remove_index (board->ignored, i);
            }
        }
    } else if (path->count >= 3) {
        add_objects_near (board, path, ids);
        g_ptr_array_add (board->ignored, g_steal_pointer (&path));
    }
    fib_board_remeasure (board, ids);
}
