#include "ops/label/operator.h"

#include "gpu/pass.h"
#include "ops/label/map.h"

static FibImage *
threshold_band (FibGpu *gpu, const FibImage *grey, int low, int high)
{
    FibImage *mask = fib_image_new (gpu, FIB_IMAGE_MASK, grey->width, grey->height);

    fib_gpu_run (gpu, &(FibPass){ "label/band.comp", .textures = { grey->texture, mask->texture },
                                  .uniforms = { FIB_INT ("band", low, high), FIB_INT ("width", grey->width) },
                                  .width = mask->texture->width, .height = mask->height });
    return mask;
}

static FibRegionMark *
mark_regions (FibGpu *gpu, const FibLabelling *labelling, const FibLabelOperator *settings)
{
    g_autofree gboolean *in_mask =
        settings->keep_mask ? fib_labels_touching (gpu, labelling, settings->keep_mask) : NULL;
    FibRegionMark *marks = g_new0 (FibRegionMark, labelling->count);

    for (guint i = 0; i < labelling->count; i++) {
        if (in_mask && in_mask[i])
            marks[i] = FIB_MARK_IN_MASK;
        else if (labelling->regions[i].size < settings->min_size)
            marks[i] = FIB_MARK_REMOVED;
    }
    return marks;
}

static FibImage *
remove_islands (FibGpu *gpu, const FibLabelling *labelling, const FibRegionMark *marks)
{
    g_autofree guint32 *labels = g_new (guint32, labelling->count);
    gboolean any = FALSE;

    for (guint i = 0; i < labelling->count; i++) {
        labels[i] = marks[i] == FIB_MARK_REMOVED ? 0 : i + 1;
        any |= labels[i] == 0;
    }
    return any ? fib_labels_renumber (gpu, labelling, labels) : fib_image_ref (labelling->labels);
}

FibLabelResult
fib_label_operator_run (FibGpu *gpu, const FibImage *grey, const FibLabelOperator *settings)
{
    g_assert (grey->kind == FIB_IMAGE_GREY);

    g_autoptr (FibImage) band =
        settings->thresholded ? threshold_band (gpu, grey, settings->min_threshold, settings->max_threshold)
                              : NULL;
    FibLabelling *labelling = fib_label (gpu, band ? band : grey, settings->labelling);
    FibRegionMark *marks = mark_regions (gpu, labelling, settings);

    return (FibLabelResult){ labelling, marks, remove_islands (gpu, labelling, marks) };
}

void
fib_label_result_clear (FibLabelResult *result)
{
    g_clear_pointer (&result->labelling, fib_labelling_unref);
    g_clear_pointer (&result->marks, g_free);
    g_clear_pointer (&result->labels, fib_image_unref);
}
