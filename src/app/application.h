#pragma once

#include <adwaita.h>

/* Takes images, folders, a project or --example on its command line. Each run is a process of its own. */
AdwApplication *fib_application_new (void);
