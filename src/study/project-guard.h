#pragma once

/* What keeps a batch from saving its project over somebody's work. */

#include "io/project/contents.h"

/* Fails, naming the file and the reason, if `path` holds anything but a readable project without work done
 * by hand. `is_input` says that the batch carries that work over. */
gboolean fib_project_guard_check (const char *path, gboolean is_input, GError **error);

/* The same, and fails too if the project there holds an image that `replacement` lacks, unless the batch is
 * `complete` and the image's own file is still to be had. */
gboolean fib_project_guard_check_with (const char *path, gboolean is_input, const FibProject *replacement,
                                       gboolean complete, GError **error);
