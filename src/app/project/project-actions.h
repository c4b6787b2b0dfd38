#pragma once

#include "app/window.h"

/* The window's actions on its project and recipe files, and the questions that keep work from being lost. */
void fib_window_add_project_actions (FibWindow *window);

/* Asks what to do with the unsaved work, and closes the window unless the user thinks better of it. */
void fib_window_ask_before_closing (FibWindow *window);
