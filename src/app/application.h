#pragma once

#include <adwaita.h>

/* Takes images or --example on its command line. Each run is a process and a window of its own. */
AdwApplication *fib_application_new (void);
