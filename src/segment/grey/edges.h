#pragma once

/* What the edges of an image tell before any pixel is classified. */

#include "base/plane.h"

/* The grey on a region of a file's plane, and its slope, at some of the pixels. */
typedef struct {
    const FibPlane *grey;
    FibRect region;
    const FibPoint *places; /* within the region, in its coordinates */
    FibPoint *slopes;
    guint count;
} FibEdges;

/* Borrows `grey` and `places`. */
FibEdges fib_edges_sample (const FibPlane *grey, FibRect region, const FibPoint *places, guint count);
void fib_edges_clear (FibEdges *edges);

/* The mean fourth power of the slope over its squared mean square. It is 2 for normal noise, however
 * blurred, and more where a few edges part even areas. */
double fib_edges_peakedness (const FibEdges *edges);

/* How the matter on the bright side of the steepest edges differs from that on the dark side. */
typedef struct {
    double thinner; /* the logarithm of the ratio of their median widths */
    double evener;  /* the same for the ratio of each one's upper to its lower quartile */
    double rounder; /* from -1 if all edges bend round the dark side, to 1 if all bend round the bright */
} FibBrightSide;

FibBrightSide fib_edges_compare_sides (const FibEdges *edges);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibEdges, fib_edges_clear)
