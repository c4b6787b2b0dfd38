#include "view/trace.h"

#include "model/palette.h"

/* Points closer than this on the frame add nothing to a line but the time to stroke it. */
#define LEAST_STEP 2.5

/* How far the ring stands off a rung's ends, in units of line width. */
#define RING_GAP 6

static void
trace_ring (cairo_t *cr, const FibPath *ring, const FibViewport *viewport)
{
    FibPoint last = { INFINITY, INFINITY };

    if (!ring)
        return;
    cairo_new_sub_path (cr);
    for (int i = 0; i < ring->count; i++) {
        FibPoint point = fib_viewport_to_frame (viewport, ring->points[i]);
        if (fib_point_distance (point, last) >= LEAST_STEP) {
            cairo_line_to (cr, point.x, point.y);
            last = point;
        }
    }
    cairo_close_path (cr);
}

void
fib_trace_wall (cairo_t *cr, const FibFibre *fibre, const FibViewport *viewport)
{
    trace_ring (cr, fibre->outline, viewport);
    trace_ring (cr, fibre->lumen, viewport);
}

void
fib_trace_draw_outline (cairo_t *cr, const FibFibre *fibre, const FibViewport *viewport)
{
    FibColour colour = fib_palette_fibre (fibre);

    fib_trace_wall (cr, fibre, viewport);
    cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, fibre->included ? 1 : 0.7);
    cairo_set_line_width (cr, CLAMP (viewport->zoom, viewport->scale, 1.5 * viewport->scale));
    cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_stroke (cr);
}

void
fib_trace_highlight (cairo_t *cr, double width)
{
    cairo_save (cr);
    cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_source_rgba (cr, 0, 0, 0, 0.7);
    cairo_set_line_width (cr, 2 * width);
    cairo_stroke_preserve (cr);
    cairo_set_source_rgb (cr, 1, 1, 1);
    cairo_set_line_width (cr, width);
    cairo_stroke (cr);
    cairo_restore (cr);
}

void
fib_trace_draw_rung (cairo_t *cr, const FibRung *rung, const FibViewport *viewport)
{
    FibPoint from = fib_viewport_to_frame (viewport, rung->faces[0]);
    FibPoint to = fib_viewport_to_frame (viewport, rung->faces[1]), middle = fib_point_mix (from, to, 0.5);
    FibColour colour = fib_palette_pointer ();

    cairo_new_path (cr);
    cairo_arc (cr, middle.x, middle.y, fib_point_distance (from, middle) + RING_GAP * viewport->scale, 0,
               2 * G_PI);
    cairo_move_to (cr, from.x, from.y);
    cairo_line_to (cr, to.x, to.y);
    cairo_set_source_rgb (cr, 1, 1, 1);
    cairo_set_line_width (cr, 4 * viewport->scale);
    cairo_stroke_preserve (cr);
    cairo_set_source_rgb (cr, colour.red, colour.green, colour.blue);
    cairo_set_line_width (cr, 2 * viewport->scale);
    cairo_stroke (cr);
}
