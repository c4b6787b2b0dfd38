#pragma once

#include "base/plane.h"

/* How a microscope turns matter into grey levels. Levels are those of `type`; an effect is off at 0. */
typedef struct {
    FibPixelType type;
    double background; /* the level of the resin */
    double contrast;   /* what a wall adds to it; negative for dark walls */
    double blur_px;    /* the beam's standard deviation */
    double noise;      /* standard deviation in levels, midway between resin and wall */
    double speckle;    /* the share of pixels that drop out or flare */
    double shading;    /* the most by which the gain differs from 1 across the image */
    double edge_glow;  /* how much brighter a wall is at its very edge, as a share of the contrast */
    double texture;    /* the mottling of walls, as a share of the contrast; the resin has less */
} FibImaging;

/* The micrograph of `matter`, an F32 plane that is 0 in resin and 1 in a wall. The same seed gives the same
 * pixels. To draw a ring, for example:
 *
 *     fib_polygon_paint (outer, 1, matter);
 *     fib_polygon_paint (lumen, -1, matter);
 *     grey = fib_imaging_capture (&(FibImaging){ .background = 50, .contrast = 130, .blur_px = 1 }, matter,
 * 0);
 */
FibPlane *fib_imaging_capture (const FibImaging *imaging, const FibPlane *matter, guint32 seed);
