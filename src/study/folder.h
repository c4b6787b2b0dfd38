#pragma once

#include <glib.h>

/* The paths of the images directly in a folder, in the order that a file manager shows. Fibresect's own label
 * images and overlays are left out. So are masks that lie beside their images, and images of other formats or
 * endings; `remarks` gets a sentence that names each of those. Fails on a folder that cannot be read or holds
 * no image. */
GPtrArray *fib_folder_list_images (const char *folder, GPtrArray *remarks, GError **error);
