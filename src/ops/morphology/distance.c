/* A squared distance is the least dx² + gap² along the row, where a gap is the way up or down a column to its
 * nearest site. Classes have different sites, so each is done on its own, within its bounding box. */

#include "ops/morphology/distance.h"

#include "base/error.h"
#include "gpu/pass.h"

#include <glib/gi18n.h>

/* Squared distances must fit 32 bits. */
#define LONGEST_SIDE 32768
/* In texels of 8 pixels. To search further outwards costs about as much as far.comp. */
#define NEAR_REACH 10
#define CLASS_COUNT 65536
#define GREY_PIXELS 8

/* As in class.glsl and boxes.comp. */
#define BAND_ROWS 16
#define TILE_ROWS 4
typedef struct {
    guint32 not_left, not_top, right, bottom;
} StoredBox;

typedef struct {
    FibGpu *gpu;
    const FibImage *objects, *skeleton;
    FibTexture *gaps;
    FibBuffer *unfinished;
    FibImage *distances;

    int class;
    FibRect box; /* in texels of the gaps */
} Transform;

/* Adds what class.glsl needs to a pass, which brings at most one uniform, and runs it. */
static void
run_on_class (const Transform *transform, FibPass pass)
{
    FibRect box = transform->box;
    g_autofree char *defines = g_strconcat (
        transform->objects->kind == FIB_IMAGE_GREY ? "CLASSES=1 " : "CLASSES=0 ", pass.defines, NULL);

    pass.defines = defines;
    pass.textures[0] = transform->objects->texture;
    pass.textures[1] = transform->gaps;
    pass.uniforms[3] = pass.uniforms[0];
    pass.uniforms[0] = (FibUniform) FIB_INT ("width", transform->objects->width);
    pass.uniforms[1] = (FibUniform) FIB_INT ("wanted", transform->class);
    pass.uniforms[2] = (FibUniform) FIB_INT ("box", box.x, box.y, box.x + box.width, box.y + box.height);
    fib_gpu_run (transform->gpu, &pass);
}

static FibTexture *
new_band_texture (const Transform *transform)
{
    return fib_texture_new (transform->gpu, FIB_TEXEL_RGBA32UI, transform->gaps->width,
                            fib_div_up (transform->gaps->height, BAND_ROWS));
}

static void
find_gaps (const Transform *transform)
{
    g_autoptr (FibTexture) sites = new_band_texture (transform);
    g_autoptr (FibTexture) above = new_band_texture (transform);
    g_autoptr (FibTexture) below = new_band_texture (transform);
    int columns = transform->box.width, bands = fib_div_up (transform->box.height, BAND_ROWS);

    run_on_class (transform,
                  (FibPass){
                      .shader = "distance/sites.comp",
                      .defines = transform->skeleton ? "SKELETON=1" : "SKELETON=0",
                      .textures = { [2] = sites, transform->skeleton ? transform->skeleton->texture : NULL },
                      .width = columns,
                      .height = bands,
                  });
    run_on_class (transform, (FibPass){
                                 .shader = "distance/carry.comp",
                                 .textures = { [2] = sites, above, below },
                                 .width = columns,
                                 .height = 1,
                             });
    run_on_class (transform, (FibPass){
                                 .shader = "distance/gaps.comp",
                                 .textures = { [2] = sites, above, below },
                                 .width = columns,
                                 .height = bands,
                             });
}

/* Returns whether that settled every pixel. */
static gboolean
search_near (const Transform *transform)
{
    guint32 unfinished = 0;

    run_on_class (transform, (FibPass){
                                 .shader = "distance/near.comp",
                                 .textures = { [2] = transform->distances->texture },
                                 .buffers = { transform->unfinished },
                                 .uniforms = { FIB_INT ("reach", NEAR_REACH) },
                                 .width = transform->box.width,
                                 .height = fib_div_up (transform->box.height, BAND_ROWS),
                             });
    if (transform->box.width > NEAR_REACH + 1)
        fib_buffer_download (transform->gpu, transform->unfinished, 0, sizeof unfinished, &unfinished);
    if (unfinished)
        fib_buffer_clear (transform->gpu, transform->unfinished);
    return !unfinished;
}

static void
search_far (const Transform *transform)
{
    g_autoptr (FibTexture) answers =
        fib_texture_new (transform->gpu, FIB_TEXEL_R32UI, transform->gaps->width, transform->gaps->height);

    for (int spacing = 1 << g_bit_nth_msf (transform->box.width, -1); spacing >= 1; spacing /= 2) {
        run_on_class (transform, (FibPass){
                                     .shader = "distance/far.comp",
                                     .textures = { [2] = transform->distances->texture, answers },
                                     .uniforms = { FIB_INT ("spacing", spacing) },
                                     .width = transform->box.height,
                                     .height = (transform->box.width / spacing + 1) / 2,
                                 });
    }
}

static void
measure_class (Transform *transform, int class, FibRect box)
{
    transform->class = class;
    transform->box = fib_rect_intersect (box, fib_texture_rect (transform->gaps));
    find_gaps (transform);
    if (!search_near (transform))
        search_far (transform);
}

/* The box of every class, indexed by class. */
static StoredBox *
find_boxes (FibGpu *gpu, const FibImage *classes)
{
    g_autoptr (FibBuffer) buffer = fib_buffer_new (gpu, CLASS_COUNT * sizeof (StoredBox), NULL);
    StoredBox *boxes = g_new (StoredBox, CLASS_COUNT);

    fib_gpu_run (gpu, &(FibPass){
                          .shader = "distance/boxes.comp",
                          .textures = { classes->texture },
                          .buffers = { buffer },
                          .uniforms = { FIB_INT ("size", classes->width, classes->height) },
                          .width = classes->texture->width,
                          .height = fib_div_up (classes->height, TILE_ROWS),
                      });
    fib_buffer_download (gpu, buffer, 0, buffer->size, boxes);
    return boxes;
}

static void
measure_classes (Transform *transform)
{
    g_autofree StoredBox *boxes = find_boxes (transform->gpu, transform->objects);

    for (int class = 1; class < CLASS_COUNT; class ++) {
        if (boxes[class].right == 0)
            continue;
        int left = (int) ~boxes[class].not_left, top = (int) ~boxes[class].not_top;
        FibRect box = { left, top, (int) boxes[class].right - left, (int) boxes[class].bottom - top };

        /* A skeleton lies inside its class, but the nearest other pixel may lie just outside the box. */
        measure_class (transform, class, transform->skeleton ? box : fib_rect_grow (box, 1));
    }
}

static FibImage *
measure (FibGpu *gpu, const FibImage *objects, const FibImage *skeleton)
{
    g_assert (objects->kind == FIB_IMAGE_MASK || objects->kind == FIB_IMAGE_GREY);

    if (MAX (objects->width, objects->height) > LONGEST_SIDE)
        fib_gpu_fail (gpu, FIB_ERROR_LIMIT,
                      _ ("Distances can be measured in images of up to %d pixels a side"), LONGEST_SIDE);

    g_autoptr (FibTexture) gaps =
        fib_texture_new (gpu, FIB_TEXEL_RGBA32UI, fib_div_up (objects->width, GREY_PIXELS), objects->height);
    g_autoptr (FibBuffer) unfinished = fib_buffer_new (gpu, sizeof (guint32), NULL);
    FibImage *distances = fib_image_new (gpu, FIB_IMAGE_FLOAT, objects->width, objects->height);
    Transform transform = { gpu, objects, skeleton, gaps, unfinished, distances };

    fib_texture_clear (gpu, distances->texture);
    if (objects->kind == FIB_IMAGE_GREY)
        measure_classes (&transform);
    else
        measure_class (&transform, 1, fib_texture_rect (gaps));
    return distances;
}

FibImage *
fib_distance_to_background (FibGpu *gpu, const FibImage *objects)
{
    return measure (gpu, objects, NULL);
}

FibImage *
fib_distance_to_skeleton (FibGpu *gpu, const FibImage *objects, const FibImage *skeleton)
{
    g_assert (skeleton->kind == FIB_IMAGE_MASK);
    g_assert (skeleton->width == objects->width && skeleton->height == objects->height);

    return measure (gpu, objects, skeleton);
}
