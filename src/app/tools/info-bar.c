#include "app/tools/tool.h"
#include "view/trace.h"

#include <glib/gi18n.h>

/* A slip of the hand must leave something to analyse. */
#define LEAST_ROWS 32

/* On the canvas. */
#define GRAB_DISTANCE 6
#define GRIP_REACH 16

static const FibDocument *
document_of (const FibStroke *stroke)
{
    return fib_session_get_document (stroke->session);
}

static int
rows_of (const FibStroke *stroke)
{
    return document_of (stroke)->source->grey->height;
}

/* The first row that is left out. */
static int
standing_row (const FibStroke *stroke)
{
    return document_of (stroke)->region.y + document_of (stroke)->region.height;
}

static int
dragged_row (const FibStroke *stroke)
{
    if (stroke->points->len < 2)
        return standing_row (stroke);
    return (int) fmin (fmax (round (fib_stroke_last (stroke).y), document_of (stroke)->region.y + LEAST_ROWS),
                       rows_of (stroke));
}

static void
release (const FibStroke *stroke)
{
    FibRect region = document_of (stroke)->region;

    region.height = dragged_row (stroke) - region.y;
    fib_session_set_region (stroke->session, region);
}

/* The part of the row's top edge that is in view. */
static void
place_line (const FibStroke *stroke, int row, FibPoint *from, FibPoint *to)
{
    *from = fib_canvas_from_image (stroke->canvas, (FibPoint){ 0, row });
    *to =
        fib_canvas_from_image (stroke->canvas, (FibPoint){ document_of (stroke)->source->grey->width, row });
    from->x = fmax (from->x, 0);
    to->x = fmin (to->x, gtk_widget_get_width (GTK_WIDGET (stroke->canvas)));
}

/* Returns its middle. */
static FibPoint
draw_line (const FibStroke *stroke, cairo_t *cr, int row)
{
    FibPoint from, to;

    place_line (stroke, row, &from, &to);
    FibPoint middle = { round ((from.x + to.x) / 2), round (from.y) - 0.5 };
    cairo_move_to (cr, from.x, middle.y);
    cairo_line_to (cr, to.x, middle.y);
    fib_trace_highlight (cr, 1);
    cairo_move_to (cr, middle.x - GRIP_REACH, middle.y);
    cairo_line_to (cr, middle.x + GRIP_REACH, middle.y);
    fib_trace_highlight (cr, 5);
    return middle;
}

static void
draw (const FibStroke *stroke, cairo_t *cr)
{
    int row = stroke->held ? dragged_row (stroke) : standing_row (stroke), rows = rows_of (stroke) - row;
    g_autofree char *text =
        rows > 0 ? g_strdup_printf (ngettext ("%d row left out", "%d rows left out", rows), rows)
                 : g_strdup (_ ("No information bar"));
    FibPoint middle = draw_line (stroke, cr, row);

    fib_stroke_draw_label (stroke, cr, text, (FibPoint){ middle.x, middle.y - 2 * GRAB_DISTANCE },
                           (FibPoint){ 0.5, 1 });
}

static void
draw_handle (const FibStroke *stroke, cairo_t *cr)
{
    if (standing_row (stroke) < rows_of (stroke))
        draw_line (stroke, cr, standing_row (stroke));
}

static gboolean
has_handle_at (const FibStroke *stroke, FibPoint point)
{
    FibPoint from, to;

    place_line (stroke, standing_row (stroke), &from, &to);
    return standing_row (stroke) < rows_of (stroke) && point.x >= from.x && point.x <= to.x &&
           fabs (point.y - from.y) <= GRAB_DISTANCE;
}

const FibTool fib_info_bar_tool = {
    .name = "info-bar",
    .label = N_ ("Information Bar"),
    .icon = "fibresect-info-bar-symbolic",
    .cursor = "ns-resize",
    .key = "d",
    .hint = N_ ("Drag to the top of the information bar; all below is left out"),
    .release = release,
    .draw = draw,
    .draw_handle = draw_handle,
    .has_handle_at = has_handle_at,
};
