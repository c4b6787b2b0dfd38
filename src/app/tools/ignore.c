#include "app/tools/tool.h"

#include <glib/gi18n.h>

static gboolean
is_ignored (const FibResult *result, FibPoint point)
{
    for (guint i = 0; i < result->ignored->len; i++)
        if (fib_path_contains (result->ignored->pdata[i], point))
            return TRUE;
    return FALSE;
}

static void
release (const FibStroke *stroke)
{
    FibGesture gesture = fib_stroke_gesture (stroke, FIB_EDIT_IGNORE);

    gesture.lasso = TRUE;
    if (fib_stroke_encloses (stroke))
        fib_session_edit (stroke->session, &gesture);
    else if (fib_stroke_is_click (stroke) &&
             is_ignored (fib_session_get_picture (stroke->session)->result, *gesture.points))
        fib_session_edit (stroke->session, &(FibGesture){ FIB_EDIT_UNIGNORE, gesture.points, 1 });
}

/* clang-format off */
const FibTool fib_ignore_tool = {
    .name = "ignore", .label = N_("Ignore Area"), .icon = "fibresect-ignore-symbolic", .cursor = "crosshair",
    .key = "g", .hint = N_("Draw round an area to ignore it; click one to restore it"),
    .starts_group = TRUE, .release = release, .draw = fib_stroke_draw_lasso,
};
/* clang-format on */
