#pragma once

#include "app/canvas/canvas.h"

/* Gives the canvas its gestures: wheel and pinch to zoom, drag and arrows to pan, click to select. */
void fib_canvas_add_input (FibCanvas *canvas, FibSession *session);
