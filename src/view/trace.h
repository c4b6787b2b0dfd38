#pragma once

/* Parts of a fibre as cairo draws them, in frame coordinates. */

#include "view/scene.h"

#include <cairo.h>

/* Adds both faces to the path. By the even-odd rule they hold the wall. */
void fib_trace_wall (cairo_t *cr, const FibFibre *fibre, const FibViewport *viewport);

/* Strokes the path in white on black, which shows on any grey and beside any colour. */
void fib_trace_highlight (cairo_t *cr, double width);

/* Draws both faces in the fibre's colour. */
void fib_trace_draw_outline (cairo_t *cr, const FibFibre *fibre, const FibViewport *viewport);

/* Points out one place on a wall: a line from face to face, in a ring. */
void fib_trace_draw_rung (cairo_t *cr, const FibRung *rung, const FibViewport *viewport);
