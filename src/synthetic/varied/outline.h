#pragma once

#include "model/path.h"

/* The family of shapes that one section's fibres come from. */
typedef struct {
    double least_aspect, most_aspect; /* width over length */
    double boxiness;                  /* the most; 2 is an ellipse, and more is nearer a rectangle */
    double bend;                      /* the most that the long axis turns, in radians */
    double waist;                     /* the most that the middle is narrowed by, as a share */
    double ripple;                    /* of the radius, as a share */
    int finest;                       /* the most waves that the ripple has */
    int lobes;                        /* or 0 */
    double lobe_depth;
    double heading, scatter; /* of the long axis, in radians */
} FibBreed;

/* A random outline around the origin with the area of a disc of this radius, and the open line along its
 * middle. */
FibPath *fib_breed_outline (const FibBreed *breed, double radius_px, GRand *random, FibPath **spine);
