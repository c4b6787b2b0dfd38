#pragma once

#include "view/picture.h"
#include "view/scene.h"

/* The textures that one frame is drawn from, as a picture has them. Of a mosaic they hold the part in view,
 * at the level of its pyramids that is just fine enough. */
typedef struct {
    FibImage *original;
    FibTexture *channels;
    FibImage *labels;
    FibRect region;  /* of the original, which the other two cover */
    FibPoint corner; /* the original's top left in the image */
    int step;        /* image pixels to one of theirs */
} FibLayers;

/* Of a mosaic's layers, only those are defined that the view `shown` reads. */
FibLayers fib_layers_in_view (FibGpu *gpu, const FibPicture *picture, const FibViewport *viewport,
                              FibViewMode shown);
void fib_layers_clear (FibLayers *layers);

/* A picture's channels, from filtered grey with bright walls and a U32 plane of ids up to `last_id`. */
FibTexture *fib_layers_compose (FibGpu *gpu, const FibImage *filtered, const FibPlane *ids, guint32 last_id,
                                gboolean dark_walls);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibLayers, fib_layers_clear)
