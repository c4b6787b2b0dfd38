#pragma once

/* A picture of six rings, and files made of it. */

#include "base/plane.h"

#include <tiffio.h>

#define RINGS_WIDTH 200
#define RINGS_HEIGHT 150
#define RINGS_COUNT 6

typedef struct {
    double outer, inner; /* radii; a solid fibre has no inner one */
    double pitch;        /* between the centres in a row; at twice the outer radius they touch */
} Rings;

/* The nearest ring to a pixel, from 1, and the pixel's distance from its centre. */
int rings_nearest (Rings rings, int x, int y, double *distance);

/* U8, with soft edges and noise. */
FibPlane *rings_image (Rings rings, double resin, double wall, double noise, guint32 seed);

/* Adds a page with a sample from each plane. Other tags may have been set before. */
void rings_write_page (TIFF *tiff, FibPlane *const *planes, int count, int photometric);

/* The same as a file of its own in the scratch folder. Returns its path. */
char *rings_write (const char *name, FibPlane *const *planes, int count, int photometric);
