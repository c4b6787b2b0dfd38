#include "ops/lines/hough.h"

#include "gpu/pass.h"

FibImage *
fib_hough (FibGpu *gpu, FibImage *votes, int top)
{
    g_assert (votes->kind == FIB_IMAGE_GREY && votes->width % 8 == 0);

    FibImage *sums = fib_image_ref (votes);
    int columns = votes->width / 8;

    for (int rows = 1; rows < FIB_HOUGH_ROWS; rows *= 4) {
        g_autoptr (FibImage) parts = sums;
        sums =
            fib_image_new (gpu, FIB_IMAGE_GREY, votes->width, FIB_HOUGH_ROWS / (4 * rows) * (8 * rows + 1));
        fib_gpu_run (gpu, &(FibPass){
                              .shader = "lines/hough.comp",
                              .textures = { parts->texture, sums->texture },
                              .uniforms = { FIB_INT ("rows", rows), FIB_INT ("top", top),
                                            FIB_INT ("columns", columns) },
                              .width = fib_div_up (columns, 4),
                              .height = sums->height,
                          });
    }
    return sums;
}
