#pragma once

/* Varied crops of a picture and of the targets that belong to its pixels. */

#include "base/plane.h"

/* Maps a crop into its picture. */
typedef struct {
    FibPoint centre;
    FibPoint across, down; /* one pixel of the crop, in the picture */
} FibWarp;

/* Turned any way, perhaps mirrored, and stretched along some direction by up to `stretch`. At a `zoom` of 2
 * the crop shows things twice as large. */
FibWarp fib_warp_random (FibPoint centre, double zoom, double stretch, GRand *random);

/* Fills a square F32 plane from an F32 picture, and `crop_targets` with `count` values a pixel, from 0 to 1,
 * from as many bytes a pixel in `targets`. Beyond its edges the picture is mirrored. */
void fib_warp_crop (FibWarp warp, const FibPlane *picture, const guint8 *targets, int count, FibPlane *crop,
                    float *crop_targets);

/* Gives a crop of levels around -1 to 1 another tone curve, contrast, shading, blur and noise; not at all at
 * a `strength` of 0, and at 1 as different microscopes would. */
void fib_vary_tone (FibPlane *crop, double strength, GRand *random);
