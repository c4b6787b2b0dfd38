#include "ops/tree/block.h"

#include "gpu/image.h"
#include "ops/tree/sets.h"

#include <string.h>

/* With three unions a slab and MOST_STEPS in sets.glsl, this keeps within llvmpipe's budget of loop passes.
 */
#define SLABS_A_PASS 128

typedef struct {
    const FibImage *grey;
    const FibTexture *starts;
    int slab_height, steepest;
} Mesh;

static FibImage *
upload_area (FibGpu *gpu, const FibPlane *grey, FibRect area)
{
    g_autoptr (FibPlane) part = fib_plane_new (grey->type, area.width, area.height);
    gsize size = fib_pixel_type_size (grey->type);

    for (int y = 0; y < area.height; y++)
        memcpy (fib_plane_row (part, y), (const char *) fib_plane_row (grey, area.y + y) + area.x * size,
                area.width * size);
    return fib_image_upload (gpu, FIB_IMAGE_GREY, part);
}

static FibTexture *
place_fragments (FibGpu *gpu, const FibImage *grey, int slab_height, int *fragments)
{
    int pixels = grey->width * grey->height;
    g_autoptr (FibTexture) counts = fib_list_new (gpu, FIB_TEXEL_R32UI, pixels);

    fib_gpu_run (gpu, &(FibPass){ "tree/count.comp", .textures = { grey->texture, counts },
                                  .uniforms = { FIB_INT ("size", grey->width, grey->height),
                                                FIB_INT ("slab_height", slab_height) },
                                  .width = grey->width, .height = grey->height });
    return fib_list_sum (gpu, counts, pixels, fragments);
}

static void
unite_cells (FibGpu *gpu, const FibTexture *links, const FibBuffer *progress, gconstpointer data)
{
    const Mesh *mesh = data;
    const FibImage *grey = mesh->grey;

    for (int done = 0; done <= mesh->steepest; done += SLABS_A_PASS)
        fib_gpu_run (gpu, &(FibPass){ "tree/cells.comp", .textures = { grey->texture, links, mesh->starts },
                                      .buffers = { progress },
                                      .uniforms = { FIB_INT ("size", grey->width, grey->height),
                                                    FIB_INT ("slab_height", mesh->slab_height),
                                                    FIB_INT ("slabs_done", done),
                                                    FIB_INT ("slab_count", SLABS_A_PASS) },
                                      .width = grey->width, .height = grey->height });
}

static FibTreeNode *
find_arcs (FibGpu *gpu, const Mesh *mesh, const FibTexture *node_of, const FibSubset *firsts)
{
    g_autoptr (FibTexture) nodes = fib_list_new (gpu, FIB_TEXEL_RGBA32UI, firsts->count);

    fib_gpu_run (
        gpu, &(FibPass){ "tree/arcs.comp",
                         .textures = { mesh->grey->texture, node_of, mesh->starts, firsts->members, nodes },
                         .uniforms = { FIB_INT ("size", mesh->grey->width, mesh->grey->height),
                                       FIB_INT ("slab_height", mesh->slab_height) },
                         .width = firsts->count, .height = 1 });
    return fib_list_download (gpu, nodes, firsts->count);
}

FibTreeBlock *
fib_tree_block_new (FibGpu *gpu, const FibPlane *grey, FibRect area, int slab_height, int steepest)
{
    int fragments = 0;
    g_autoptr (FibImage) image = upload_area (gpu, grey, area);
    g_autoptr (FibTexture) starts = place_fragments (gpu, image, slab_height, &fragments);
    Mesh mesh = { image, starts, slab_height, steepest };
    g_auto (FibSubset) firsts = { 0 };
    g_autoptr (FibTexture) node_of = fib_sets_find (gpu, fragments, unite_cells, &mesh, &firsts);
    g_autoptr (FibTreeBlock) block = g_new0 (FibTreeBlock, 1);

    block->area = area;
    block->count = firsts.count;
    block->nodes = find_arcs (gpu, &mesh, node_of, &firsts);
    block->ranges = fib_list_download (gpu, starts, (gsize) area.width * area.height);
    block->node_of = fib_list_download (gpu, node_of, fragments);
    return fib_gpu_failed (gpu) ? NULL : g_steal_pointer (&block);
}

void
fib_tree_block_free (FibTreeBlock *block)
{
    g_free (block->nodes);
    g_free (block->ranges);
    g_free (block->node_of);
    g_free (block);
}
