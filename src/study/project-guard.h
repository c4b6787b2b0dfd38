#pragma once

/* What keeps a batch from saving its project over somebody's work. */

#include "io/project/contents.h"

/* Fails, naming the file and the reason, if `path` holds anything but a readable project without work done
 * by hand. Work that the projects among the batch's `inputs` hold too is not lost, and does not count. */
gboolean fib_project_guard_check (const char *path, const FibProject *inputs, GError **error);

/* The same, and fails too if the project there holds an image that `replacement` lacks, unless the batch is
 * `complete` and the image's own file is still to be had. */
gboolean fib_project_guard_check_with (const char *path, const FibProject *inputs,
                                       const FibProject *replacement, gboolean complete, GError **error);
