#include "app/canvas/camera.h"

#define MOST_ZOOM 64

/* A revealed box is at least this long, in units of text size, and at most this share of the frame. */
#define LEAST_REVEALED_SIDE 72
#define MOST_REVEALED_SHARE 0.8

/* A framed box takes this share of the frame, unless its pixels would then be larger than this. */
#define FRAMED_SHARE 0.55
#define MOST_FRAMED_ZOOM 6

static double
zoom_to_hold (const FibCamera *camera, int width, int height)
{
    return MIN ((double) MAX (1, camera->width) / MAX (1, width),
                (double) MAX (1, camera->height) / MAX (1, height));
}

static double
allowed_zoom (const FibCamera *camera, double zoom)
{
    double least = MIN (1, zoom_to_hold (camera, camera->image_width, camera->image_height));
    return CLAMP (zoom, least, MOST_ZOOM);
}

/* An image smaller than the frame is centred, and a larger one leaves no gap at its edge. */
static double
allowed_centre (double centre, int image_side, double frame_side)
{
    return frame_side >= image_side ? image_side / 2.0
                                    : CLAMP (centre, frame_side / 2, image_side - frame_side / 2);
}

static void
look_at (FibCamera *camera, FibPoint centre, double zoom)
{
    camera->zoom = allowed_zoom (camera, zoom);
    camera->centre.x = allowed_centre (centre.x, camera->image_width, camera->width / camera->zoom);
    camera->centre.y = allowed_centre (centre.y, camera->image_height, camera->height / camera->zoom);
    camera->fitted = camera->zoom == zoom_to_hold (camera, camera->image_width, camera->image_height);
}

FibViewport
fib_camera_viewport (const FibCamera *camera)
{
    FibPoint origin = { round (camera->centre.x * camera->zoom - camera->width / 2.0) / camera->zoom,
                        round (camera->centre.y * camera->zoom - camera->height / 2.0) / camera->zoom };
    return (FibViewport){ origin, camera->zoom, camera->width, camera->height, camera->scale };
}

void
fib_camera_resize (FibCamera *camera, int width, int height, double scale)
{
    camera->width = width;
    camera->height = height;
    camera->scale = scale;
    if (camera->fitted)
        fib_camera_fit (camera);
    else
        look_at (camera, camera->centre, camera->zoom);
}

void
fib_camera_fit (FibCamera *camera)
{
    look_at (camera, camera->centre, zoom_to_hold (camera, camera->image_width, camera->image_height));
    camera->fitted = TRUE;
}

void
fib_camera_zoom_about (FibCamera *camera, double zoom, FibPoint in_frame)
{
    FibPoint offset = fib_point_sub (in_frame, (FibPoint){ camera->width / 2.0, camera->height / 2.0 });
    FibPoint fixed = fib_point_step (camera->centre, offset, 1 / camera->zoom);

    look_at (camera, fib_point_step (fixed, offset, -1 / allowed_zoom (camera, zoom)), zoom);
}

void
fib_camera_pan (FibCamera *camera, FibPoint by_frame_pixels)
{
    look_at (camera, fib_point_step (camera->centre, by_frame_pixels, -1 / camera->zoom), camera->zoom);
}

void
fib_camera_frame (FibCamera *camera, FibRect box)
{
    double zoom =
        MIN (FRAMED_SHARE * zoom_to_hold (camera, box.width, box.height), MOST_FRAMED_ZOOM * camera->scale);

    look_at (camera, (FibPoint){ box.x + box.width / 2.0, box.y + box.height / 2.0 },
             zoom < 2 ? zoom : floor (zoom));
}

void
fib_camera_reveal (FibCamera *camera, FibRect box)
{
    FibPoint middle = { box.x + box.width / 2.0, box.y + box.height / 2.0 };
    double legible = MIN (4, LEAST_REVEALED_SIDE / (double) MAX (box.width, box.height)) * camera->scale;
    double zoom = camera->zoom < legible ? ceil (legible) : camera->zoom;

    zoom = MIN (zoom, MOST_REVEALED_SHARE * zoom_to_hold (camera, box.width, box.height));
    if (zoom != camera->zoom || (2 * fabs (middle.x - camera->centre.x) + box.width) * zoom > camera->width ||
        (2 * fabs (middle.y - camera->centre.y) + box.height) * zoom > camera->height)
        look_at (camera, middle, zoom);
}
