#pragma once

#include "app/window.h"

/* The window's actions for the history, the selected objects and the review. */
void fib_window_add_edit_actions (FibWindow *window);
