#pragma once

#include "gpu/image.h"

/* The pixel operations in plain C, as slow and obvious as can be. Each result has the pixel type that
 * fib_image_download() gives. */

/* Sizes on both sides of a texel's, a word's and a strip's, and single rows and columns. */
#define ORACLE_SIZE_COUNT 10
extern const FibRect oracle_sizes[ORACLE_SIZE_COUNT];

/* A U8 plane as a mask, a U16 plane as grey. What a kind leaves undefined is filled with rubbish. */
FibImage *oracle_upload (const FibPlane *plane);

/* Takes `got` and `want` over, and fails the test if they differ. */
void oracle_check (FibImage *got, FibPlane *want, double tolerance, const char *what);

/* The value `share` of the way through the sorted pixels of a square, less those whose squared distance from
 * its middle exceeds `reach`. */
FibPlane *oracle_rank (const FibPlane *plane, int radius, int reach, double share);

FibPlane *oracle_susan (const FibPlane *grey, double threshold);
FibPlane *oracle_hit_or_miss (const FibPlane *mask, const char *pattern);
FibPlane *oracle_thin (const FibPlane *objects);
FibPlane *oracle_prune (const FibPlane *skeleton, const FibPlane *objects, int rounds);

/* To the background or, if there is one, to the skeleton. */
FibPlane *oracle_distance (const FibPlane *objects, const FibPlane *skeleton);

/* How many connected pieces the pixels that are (or are not) `value` form, in a frame of pixels that are
 * not. Those that are join 8 ways, the others 4. */
int oracle_count_pieces (const FibPlane *plane, double value, gboolean equal);
