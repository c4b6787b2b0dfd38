#pragma once

#include "model/fibre.h"
#include "synthetic/polygon.h"

/* One thing in a section, with the truth about it. Measures are in pixels and come from its polygons, whole
 * even where the image cuts them, and without fibrils. What does not apply is 0. */
typedef struct {
    FibClass kind; /* intact, collapsed, split, fines, or artefact for a bubble */
    GArray *outer; /* polygon */
    GArray *lumen; /* polygon, or NULL; a thin ribbon in a collapsed fibre */

    double wall_area, lumen_area;
    double outer_perimeter, lumen_perimeter;
    double centre_line_length;
    double thickness_mean; /* wall_area / centre_line_length */
    double thickness_sd;   /* of the local thickness, at even steps along the centre line */

    FibPoint wall_point;  /* midway between the faces of the wall */
    double edge_distance; /* from the image's edge; negative when that cuts it */
    gboolean touching;    /* in contact with another fibre; they never overlap */
} FibSyntheticObject;

/* What to make. For a fibre, `width_px` is the diameter that it would have if it were round; for the others
 * it is their length. */
typedef struct {
    FibClass kind;
    double width_px, wall_px;
    double roughness; /* a fine ripple of the outer face, as a share of the wall */
    gboolean pinched; /* an intact fibre's lumen is pressed shut between two or three pockets */
} FibSyntheticMould;

/* A random object around the origin, lying along x. */
FibSyntheticObject *fib_synthetic_object_new (FibSyntheticMould mould, GRand *random);
void fib_synthetic_object_free (FibSyntheticObject *object);

/* Turns it about the origin, then shifts it. */
void fib_synthetic_object_move (FibSyntheticObject *object, double angle, FibPoint shift);

/* An open line with a point at every pixel, which wanders off from `start` towards `heading`. */
GArray *fib_synthetic_strand_new (FibPoint start, double heading, int length_px, GRand *random);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibSyntheticObject, fib_synthetic_object_free)
