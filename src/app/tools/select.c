#include "app/tools/tool.h"

#include <glib/gi18n.h>

static void
release_lasso (const FibStroke *stroke)
{
    if (fib_stroke_is_click (stroke)) {
        fib_stroke_pick (stroke);
        return;
    }

    const GPtrArray *fibres = fib_session_get_picture (stroke->session)->result->fibres;
    GHashTable *selection = fib_session_get_selection (stroke->session);
    const FibPath lasso = fib_stroke_ring (stroke);
    FibRect box = fib_rect_grow (fib_path_bounds (&lasso), 1);
    g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

    for (guint i = 0; i < fibres->len; i++) {
        const FibFibre *fibre = fibres->pdata[i];
        FibPoint middle = fibre->shape.centroid;

        if ((fib_rect_contains (box, (int) middle.x, (int) middle.y) && fib_path_contains (&lasso, middle)) ||
            (stroke->modified && g_hash_table_contains (selection, GUINT_TO_POINTER (fibre->id))))
            g_array_append_val (ids, fibre->id);
    }
    fib_session_select (stroke->session, (const guint *) ids->data, ids->len);
}

/* clang-format off */
const FibTool fib_select_tool = {
    .name = "select", .label = N_("Select and Pan"), .icon = "fibresect-select-symbolic", .cursor = "default",
    .key = "p", .hint = N_("Click to select, Shift to add; drag to pan"),
    .pans = TRUE, .release = fib_stroke_pick,
};

const FibTool fib_lasso_tool = {
    .name = "lasso", .label = N_("Lasso"), .icon = "fibresect-lasso-symbolic", .cursor = "crosshair",
    .key = "l", .hint = N_("Draw round fibres to select; Shift adds"),
    .release = release_lasso, .draw = fib_stroke_draw_lasso,
};
/* clang-format on */
