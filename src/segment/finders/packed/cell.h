#pragma once

#include "measure/scene.h"

/* How far blur carries an edge, in a sharp micrograph. */
#define FIB_CELL_BLUR_PX 2

/* A dark patch that may be a lumen, and what is known of the wall around it. */
typedef struct {
    FibPath *lumen;    /* an anticlockwise ring of evenly spaced points */
    FibPoint *normals; /* outwards, one a point */
    double radius_px;  /* of a circle with the lumen's area */
    double floor;      /* the lumen's grey */
    double contrast;   /* of the wall's crest over the floor */
    double crest_px;   /* how far out the crest lies */
    double merit;      /* like log odds: above 0 it is more likely a lumen than not */

    /* Once its outer face is traced. */
    FibPath *outer;
    double wall_px;  /* its usual thickness */
    double outlined; /* the share of the face that shows */
    double claimed;  /* the share of the wall that belongs to better cells */
} FibCell;

/* Weighs the basin that `outline`, an anticlockwise ring on pixel edges, encloses at a grey level. NULL if it
 * is nothing like a lumen. Of the scene, only the grey, contrast and noise are read. Thread-safe. */
FibCell *fib_cell_new (const FibScene *scene, const FibPath *outline, double level);
void fib_cell_free (FibCell *cell);

/* The place `depth_px` into the wall from a point of the lumen. */
static inline FibPoint
fib_cell_point (const FibCell *cell, int index, double depth_px)
{
    return fib_point_step (cell->lumen->points[index], cell->normals[index], depth_px);
}
