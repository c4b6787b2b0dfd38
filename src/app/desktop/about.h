#pragma once

#include "app/window.h"

/* With the renderer and the versions of the libraries, for a report of a fault. */
void fib_about_show (FibWindow *parent);
