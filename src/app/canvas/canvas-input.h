#pragma once

#include "app/tools/toolbox.h"

/* Gives the canvas its gestures: wheel and pinch to zoom, arrows, Space and the other buttons to pan. The
 * primary button goes to the toolbox. */
void fib_canvas_add_input (FibCanvas *canvas, FibToolbox *toolbox);
