#pragma once

#include <glib.h>

#define FIB_EDGE_TABLE 256

/* How a straight face of a thick wall looks in one image: a blurred step, and in secondary-electron images a
 * bright rim just inside it. Depth is in pixels into the wall, from the true face. */
typedef struct {
    double blur_px; /* standard deviation */
    double glow;    /* the rim's height before blurring, as a share of the wall's contrast */
    double glow_px; /* how deep it reaches */
    double reach_px;
    float table[FIB_EDGE_TABLE + 1]; /* from -reach_px to reach_px */
} FibEdge;

void fib_edge_init (FibEdge *edge, double blur_px, double glow, double glow_px);

/* Fits the mean grey profile across faces: `count` levels at even depths, from `first_px` by `step_px`. The
 * depths may all be off by up to about the blur. Leaves `edge`, whose blur is the first guess, as it is if
 * the profile shows no step. `noise` is the image's, as a share of the contrast. */
void fib_edge_fit (FibEdge *edge, const double *levels, int count, double first_px, double step_px,
                   double noise);

/* 0 far outside, 1 deep inside. */
static inline double
fib_edge_level (const FibEdge *edge, double depth_px)
{
    double place = (depth_px / edge->reach_px + 1) * (FIB_EDGE_TABLE / 2.0);
    if (place <= 0)
        return 0;
    if (place >= FIB_EDGE_TABLE)
        return 1;

    int below = (int) place;
    return edge->table[below] + (place - below) * (edge->table[below + 1] - edge->table[below]);
}
