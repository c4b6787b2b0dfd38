#pragma once

#include "gpu/image.h"

/* The length of the Sobel gradient, scaled so that an upright step gives its own height, up to 65535. Beyond
 * the edge the nearest pixel repeats. */
FibImage *fib_sobel (FibGpu *gpu, const FibImage *grey);

#define FIB_FULL_VOTE 64
#define FIB_MUTED_VOTE 16

/* Sobel edges as votes for fib_hough(), one for each cell of 2x2 pixels. A vote is FIB_FULL_VOTE where the
 * grey is flat and in the padding, which makes both sides multiples of 8. */
typedef struct {
    FibImage *steep;   /* from the gradient along x */
    FibImage *shallow; /* from the gradient along y, and transposed, so that its lines are steep too */
} FibEdgeVotes;

/* A cell's mean gradient, up to `limit` levels a pixel, moves its vote by up to FIB_FULL_VOTE either way; or
 * by up to FIB_MUTED_VOTE, if its first pixel is in the mask `muted`. */
FibEdgeVotes fib_sobel_votes (FibGpu *gpu, const FibImage *grey, const FibImage *muted, double limit);
void fib_edge_votes_clear (FibEdgeVotes *votes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibEdgeVotes, fib_edge_votes_clear)
