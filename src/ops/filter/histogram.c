#include "ops/filter/histogram.h"

#include "gpu/pass.h"

/* Enough pixels for each set of bins that adding the sets together costs little. */
#define PRIVATE_STRIP_ROWS 512
#define SHARED_STRIP_ROWS 16

void
fib_histogram_with_bins (FibGpu *gpu, const FibImage *grey, gboolean private_bins,
                         guint32 counts[FIB_HISTOGRAM_BINS])
{
    g_assert (grey->kind == FIB_IMAGE_GREY);

    g_autoptr (FibBuffer) buffer = fib_buffer_new (gpu, FIB_HISTOGRAM_BINS * sizeof *counts, NULL);
    int rows = private_bins ? PRIVATE_STRIP_ROWS : SHARED_STRIP_ROWS;

    fib_gpu_run (
        gpu, &(FibPass){
                 .shader = "filter/histogram.comp",
                 .defines = private_bins ? "PRIVATE_BINS=1" : "PRIVATE_BINS=0",
                 .textures = { grey->texture },
                 .buffers = { buffer },
                 .uniforms = { FIB_INT ("size", grey->width, grey->height), FIB_INT ("strip_rows", rows) },
                 .width = grey->texture->width,
                 .height = fib_div_up (grey->height, rows),
             });
    fib_buffer_download (gpu, buffer, 0, buffer->size, counts);
}

void
fib_histogram (FibGpu *gpu, const FibImage *grey, guint32 counts[FIB_HISTOGRAM_BINS])
{
    fib_histogram_with_bins (gpu, grey, fib_gpu_is_software (gpu), counts);
}
