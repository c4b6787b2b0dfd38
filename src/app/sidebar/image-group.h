#pragma once

#include "app/session.h"

#include <adwaita.h>

/* The page of the file, and the pixel size with where it came from. */
#define FIB_TYPE_IMAGE_GROUP (fib_image_group_get_type ())
G_DECLARE_FINAL_TYPE (FibImageGroup, fib_image_group, FIB, IMAGE_GROUP, AdwPreferencesGroup)

void fib_image_group_set_session (FibImageGroup *self, FibSession *session);
void fib_image_group_focus_pixel_size (FibImageGroup *self);
