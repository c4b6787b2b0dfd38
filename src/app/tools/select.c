#include "app/tools/tool.h"

#include <glib/gi18n.h>

static void
release (const FibStroke *stroke)
{
    const FibPicture *picture = fib_session_get_picture (stroke->session);
    const FibFibre *fibre = fib_result_find_at (picture->result, fib_stroke_first (stroke));

    if (!stroke->modified)
        fib_session_select (stroke->session, fibre ? &fibre->id : NULL, fibre ? 1 : 0);
    else if (fibre)
        fib_session_toggle_selected (stroke->session, fibre->id);
}

const FibTool fib_tool_select = {
    .name = "select",
    .label = N_("Select and Pan"), .icon = "fibresect-select-symbolic", .cursor = "default", .key = "p",
                 .hint = N_("Click a fibre to select it, and drag to pan"), .pans = TRUE, .release = release,
                 };
