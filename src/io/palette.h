#pragma once

#include "io/raster.h"

/* Replaces a raster's indices by their colours, or by their levels if all are grey. A palette that is only a
 * table to show the data through is dropped instead. */
gboolean fib_palette_apply (FibRaster *raster, GError **error);
