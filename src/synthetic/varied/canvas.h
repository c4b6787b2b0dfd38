#pragma once

/* What the steps of drawing a varied section share. */

#include "base/random.h"
#include "model/path.h"
#include "synthetic/varied/varied.h"

/* A fibre before its wall is made. */
typedef struct {
    FibPoint centre;
    double radius_px, wall_px;
    FibPath *spine; /* where a lumen line would run; or NULL */
} FibSprout;

typedef struct {
    FibSpecimen specimen;
    int side;
    gsize count; /* of pixels */
    double fibre_px;
    GRand *random;

    FibExample *example;
    guint32 *ids; /* the pixels of the example's planes */
    guint8 *parts;
    float *grey;

    GArray *sprouts;  /* of FibSprout, by id */
    FibPlane *slits;  /* F32: how much of a pixel a lumen line covers */
    FibPlane *strays; /* F32: matter that looks like wall and is no fibre */
    gboolean plain;   /* walls of one grey in resin of another, as backscattered electrons show them */
} FibCanvas;

static inline FibSprout *
fib_canvas_sprout (const FibCanvas *canvas, guint32 id)
{
    return &g_array_index (canvas->sprouts, FibSprout, id);
}

/* Returns its id. */
guint32 fib_canvas_add (FibCanvas *canvas, FibClass kind, FibSprout sprout);

FibPlane *fib_canvas_plane (const FibCanvas *canvas);
FibPoint fib_canvas_anywhere (const FibCanvas *canvas);

/* Smooth noise with a standard deviation of about 1 and blotches of about this size. */
float *fib_canvas_noise (const FibCanvas *canvas, double size_px);

/* Raises an F32 plane to `amount` along a line, with soft edges. */
void fib_canvas_stroke (FibPlane *plane, FibPoint from, FibPoint to, double width_px, double amount);

/* The same along a line that wanders by about `curl` radians in every three pixels. */
void fib_canvas_wisp (const FibCanvas *canvas, FibPlane *plane, FibPoint from, double length_px,
                      double width_px, double curl, double amount);

/* Draws a caption over everything, above a bar that may be chequered. */
void fib_canvas_letter (FibCanvas *canvas);

/* The steps, in their order. One of the first two gives out the ids; walls tell the parts apart; then the
 * specimen gets its grey, with the contrast of a wall as the unit, and is spoilt. */
void fib_canvas_scatter (FibCanvas *canvas);
void fib_canvas_honeycomb (FibCanvas *canvas);
void fib_canvas_make_walls (FibCanvas *canvas);
void fib_canvas_litter (FibCanvas *canvas);
void fib_canvas_shade (FibCanvas *canvas);
void fib_canvas_mar (FibCanvas *canvas);
void fib_canvas_capture (FibCanvas *canvas);
