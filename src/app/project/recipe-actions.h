#pragma once

#include "app/window.h"

/* Loading and saving recipes, and giving the live image's recipe or scale to others. */
void fib_window_add_recipe_actions (FibWindow *window);
