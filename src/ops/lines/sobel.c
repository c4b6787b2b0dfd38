#include "ops/lines/sobel.h"

#include "ops/filter/strip.h"

FibImage *
fib_sobel (FibGpu *gpu, const FibImage *grey)
{
    return fib_strip_filter (gpu, grey, (FibStripFilter){ .shader = "lines/sobel.comp" });
}

FibEdgeVotes
fib_sobel_votes (FibGpu *gpu, const FibImage *grey, const FibImage *muted, double limit)
{
    int width = 8 * fib_div_up (grey->width, 16), height = 8 * fib_div_up (grey->height, 16);
    g_autoptr (FibImage) along_y = fib_image_new (gpu, FIB_IMAGE_GREY, width, height);
    FibEdgeVotes votes = { fib_image_new (gpu, FIB_IMAGE_GREY, width, height),
                           /* NOLINTNEXTLINE(readability-suspicious-call-argument): it is transposed */
                           fib_image_new (gpu, FIB_IMAGE_GREY, height, width) };

    fib_gpu_run (
        gpu,
        &(FibPass){
            .shader = "lines/edges.comp",
            .textures = { grey->texture, muted->texture, votes.steep->texture, along_y->texture },
            .uniforms = { FIB_INT ("size", grey->width, grey->height), FIB_FLOAT ("limit", limit),
                          FIB_FLOAT ("full_vote", FIB_FULL_VOTE), FIB_FLOAT ("muted_vote", FIB_MUTED_VOTE) },
            .width = width / 8,
            .height = height,
        });
    fib_gpu_run (gpu, &(FibPass){
                          .shader = "lines/transpose.comp",
                          .textures = { along_y->texture, votes.shallow->texture },
                          .width = width / 8,
                          .height = height / 8,
                      });
    return votes;
}

void
fib_edge_votes_clear (FibEdgeVotes *votes)
{
    g_clear_pointer (&votes->steep, fib_image_unref);
    g_clear_pointer (&votes->shallow, fib_image_unref);
}
