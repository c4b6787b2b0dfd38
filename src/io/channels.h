#pragma once

#include "io/raster.h"
#include "model/source.h"

/* The grey that a person sees: the brightness of a colour, or else the first channel. A palette is not
 * heeded. NULL when memory runs out. */
FibPlane *fib_channels_brightness (const FibRaster *raster, GError **error);

/* A source from the channel that is asked for, or from the channel or mixture of colours that shows the most.
 * Its warnings say which, unless that is the usual one. Errors give the cause alone. */
FibSource *fib_channels_choose (FibRaster *raster, const char *name, FibChannel wanted, GError **error);
