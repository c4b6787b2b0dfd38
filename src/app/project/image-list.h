#pragma once

#include "app/project/workspace.h"

#include <adwaita.h>

/* A project's images under their samples, each with its count of fibres. Activating one shows it. */
#define FIB_TYPE_IMAGE_LIST (fib_image_list_get_type ())
G_DECLARE_FINAL_TYPE (FibImageList, fib_image_list, FIB, IMAGE_LIST, AdwBin)

void fib_image_list_set_workspace (FibImageList *self, FibWorkspace *workspace);
