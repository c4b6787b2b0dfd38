#pragma once

/* The list of recent projects, images and folders, which all windows share. Nothing here touches the disk. */

#include <gio/gio.h>

/* Of GFile, newest first; all are local. */
GPtrArray *fib_recent_list (void);

/* Projects are counted apart from the rest, so that opening many images pushes out no project. */
#define FIB_RECENT_MOST_OF_A_KIND 6
void fib_recent_add (const char *path);
void fib_recent_remove (GFile *file);
void fib_recent_clear (void);
