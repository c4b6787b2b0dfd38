#pragma once

#include "view/scene.h"

/* Where the canvas looks. A plain value; frame coordinates are device pixels. */
typedef struct {
    int image_width, image_height;
    int width, height; /* of the frame */
    double scale;      /* as in FibViewport */
    FibPoint centre;   /* always within the image */
    double zoom;
    gboolean fitted; /* follows the frame's size */
} FibCamera;

/* Image pixels start on whole frame pixels at whole zooms. */
FibViewport fib_camera_viewport (const FibCamera *camera);

void fib_camera_resize (FibCamera *camera, int width, int height, double scale);
void fib_camera_fit (FibCamera *camera);

/* Keeps what lies under `in_frame` in its place. */
void fib_camera_zoom_about (FibCamera *camera, double zoom, FibPoint in_frame);
void fib_camera_pan (FibCamera *camera, FibPoint by_frame_pixels);

/* Puts a box in the middle, large, with some of its surroundings. */
void fib_camera_frame (FibCamera *camera, FibRect box);

/* Brings a box into view at a size that can be judged, and stays put if it already is. */
void fib_camera_reveal (FibCamera *camera, FibRect box);
