#include "app/tools/sketch.h"
#include "app/tools/tool.h"

#include <glib/gi18n.h>

/* A slip of the hand must leave something to analyse. */
#define LEAST_SIDE_PX 32

static FibRect
dragged (const FibStroke *stroke)
{
    FibPoint a = fib_stroke_first (stroke), b = fib_stroke_last (stroke);
    int left = (int) round (fmin (a.x, b.x)), top = (int) round (fmin (a.y, b.y));

    return fib_rect_intersect (
        (FibRect){ left, top, (int) round (fmax (a.x, b.x)) - left, (int) round (fmax (a.y, b.y)) - top },
        fib_plane_rect (fib_session_get_shown_document (stroke->session)->source->grey));
}

static void
release (const FibStroke *stroke)
{
    FibRect region = dragged (stroke);

    if (MIN (region.width, region.height) >= LEAST_SIDE_PX)
        fib_session_set_region (stroke->session, region);
}

static void
draw (const FibStroke *stroke, cairo_t *cr)
{
    FibRect r = stroke->held ? dragged (stroke) : fib_session_get_document (stroke->session)->region;
    const FibPoint corners[] = {
        { r.x, r.y }, { r.x + r.width, r.y }, { r.x + r.width, r.y + r.height }, { r.x, r.y + r.height }
    };
    g_autofree char *text = g_strdup_printf (_ ("%d × %d px"), r.width, r.height);

    fib_sketch_lasso (stroke->canvas, cr, corners, G_N_ELEMENTS (corners));
    if (stroke->held)
        fib_stroke_draw_label (stroke, cr, text, fib_canvas_from_image (stroke->canvas, corners[2]),
                               (FibPoint){ 1, -0.3 });
}

static void
on_whole (FibSession *session)
{
    const FibSource *source = fib_session_get_document (session)->source;

    fib_session_set_region (
        session, (FibRect){ 0, 0, source->grey->width, source->grey->height - source->info_bar_rows });
}

static GtkWidget *
new_controls (const FibStroke *stroke)
{
    GtkWidget *button =
        g_object_new (GTK_TYPE_BUTTON, "label", _ ("Whole Image"), "focus-on-click", FALSE, NULL);

    g_signal_connect_object (button, "clicked", G_CALLBACK (on_whole), stroke->session, G_CONNECT_SWAPPED);
    return button;
}

/* clang-format off */
const FibTool fib_region_tool = {
    .name = "region", .label = N_("Analysed Region"), .icon = "fibresect-region-symbolic", .cursor = "crosshair",
    .key = "f", .hint = N_("Drag a frame round what is to be analysed"),
    .new_controls = new_controls, .release = release, .draw = draw,
};
/* clang-format on */
