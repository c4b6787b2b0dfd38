#include "view/layers.h"

#include "model/segmentation.h"
#include "ops/morphology/distance.h"
#include "ops/morphology/skeleton.h"
#include "ops/section/compose.h"

/* Round the part in view, in pixels of its level: for averaging, and for skeletons, which a cut bends. */
#define MARGIN 2
#define SKELETON_MARGIN 64

FibTexture *
fib_layers_compose (FibGpu *gpu, const FibImage *filtered, const FibPlane *ids, guint32 last_id,
                    gboolean dark_walls)
{
    g_autoptr (FibSegmentation) coloured = fib_segmentation_new_from_labels (ids, last_id);
    g_autoptr (FibImage) classes = fib_image_upload (gpu, FIB_IMAGE_GREY, coloured->classes);
    g_autoptr (FibImage) skeleton = fib_thin (gpu, classes);
    g_autoptr (FibImage) distances = fib_distance_to_skeleton (gpu, classes, skeleton);

    return fib_compose (
        gpu, &(FibChannels){ filtered, classes, skeleton, distances, dark_walls, FIB_DISTANCE_STEPS });
}

static FibTexture *
compose_grey_alone (FibGpu *gpu, const FibImage *filtered, gboolean dark_walls)
{
    g_autoptr (FibImage) skeleton = fib_image_new (gpu, FIB_IMAGE_MASK, filtered->width, filtered->height);
    g_autoptr (FibImage) distances = fib_image_new (gpu, FIB_IMAGE_FLOAT, filtered->width, filtered->height);

    return fib_compose (gpu, &(FibChannels){ filtered, filtered, skeleton, distances, dark_walls, 1 });
}

static int
level_for (const FibPicture *picture, double zoom)
{
    int level = 0;

    while (zoom * (2 << level) <= 1 && 2 << level < MAX (picture->width, picture->height))
        level++;
    return level;
}

/* Never empty: of a view beside the image, the nearest pixels. */
static FibRect
part_in_view (FibRect all, const FibViewport *viewport, int step, int margin)
{
    FibPoint from = viewport->origin,
             to = fib_viewport_to_image (viewport, (FibPoint){ viewport->width, viewport->height });
    int left = (int) CLAMP (from.x / step - margin, 0, all.width - 1),
        top = (int) CLAMP (from.y / step - margin, 0, all.height - 1);

    return (FibRect){ left, top, (int) CLAMP (to.x / step + margin, left + 1, all.width) - left,
                      (int) CLAMP (to.y / step + margin, top + 1, all.height) - top };
}

static FibImage *
upload_level (FibGpu *gpu, FibPyramid *pyramid, int level, FibRect part)
{
    g_autoptr (FibPlane) plane = fib_pyramid_crop (pyramid, level, part);
    return fib_image_upload (gpu, FIB_IMAGE_GREY, plane);
}

static FibTexture *
channels_of (FibGpu *gpu, const FibPicture *picture, int level, FibRect part, FibViewMode shown)
{
    const FibResult *result = picture->result;
    g_autoptr (FibImage) filtered = upload_level (gpu, picture->filtered_levels, level, part);

    if (shown == FIB_VIEW_FILTERED)
        return compose_grey_alone (gpu, filtered, result->levels.dark_walls);

    g_autoptr (FibPlane) ids = fib_id_runs_crop (picture->ids, level, part);
    return fib_layers_compose (gpu, filtered, ids, fib_result_last_id (result), result->levels.dark_walls);
}

static FibImage *
labels_of (FibGpu *gpu, const FibPicture *picture, int level, FibRect part)
{
    g_autoptr (FibPlane) ids = fib_id_runs_crop (picture->ids, level, part);
    return fib_image_upload (gpu, FIB_IMAGE_LABELS, ids);
}

static FibLayers
layers_of_mosaic (FibGpu *gpu, const FibPicture *picture, const FibViewport *viewport, FibViewMode shown)
{
    int level = level_for (picture, viewport->zoom), step = 1 << level;
    FibRect part = part_in_view (fib_pyramid_rect (picture->original_levels, level), viewport, step,
                                 shown >= FIB_VIEW_SKELETON ? SKELETON_MARGIN : MARGIN);
    FibRect region = fib_rect_move (fib_pyramid_rect (picture->filtered_levels, level),
                                    picture->result->region.x / step, picture->result->region.y / step);
    FibRect seen = fib_rect_intersect (region, part), in_region = fib_rect_move (seen, -region.x, -region.y);
    gboolean any = !fib_rect_is_empty (seen);

    return (FibLayers){
        .original = upload_level (gpu, picture->original_levels, level, part),
        .channels = any && shown >= FIB_VIEW_FILTERED ? channels_of (gpu, picture, level, in_region, shown)
                                                      : fib_texture_new (gpu, FIB_TEXEL_RGBA16UI, 1, 1),
        .labels = any && shown == FIB_VIEW_BLEND ? labels_of (gpu, picture, level, in_region)
                                                 : fib_image_new (gpu, FIB_IMAGE_LABELS, 1, 1),
        .region = any ? fib_rect_move (seen, -part.x, -part.y) : (FibRect){ -1, -1, 1, 1 },
        .corner = { (double) part.x * step, (double) part.y * step },
        .step = step,
    };
}

FibLayers
fib_layers_in_view (FibGpu *gpu, const FibPicture *picture, const FibViewport *viewport, FibViewMode shown)
{
    if (!picture->original)
        return layers_of_mosaic (gpu, picture, viewport, shown);

    fib_texture_check_shared (gpu, picture->channels);
    return (FibLayers){ fib_image_ref (picture->original), fib_texture_ref (picture->channels),
                        fib_image_ref (picture->labels), picture->result->region, .step = 1 };
}

void
fib_layers_clear (FibLayers *layers)
{
    fib_image_unref (layers->original);
    fib_texture_unref (layers->channels);
    fib_image_unref (layers->labels);
}
