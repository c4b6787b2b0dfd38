#pragma once

#include "app/window.h"

/* Gives a window that has its application the "win." actions and their keys. */
void fib_window_add_actions (FibWindow *window);
