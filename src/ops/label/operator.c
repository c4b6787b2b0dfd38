#include "ops/label/operator.h"

#include "gpu/pass.h"
#include "ops/label/map.h"
#include "ops/label/runs.h"

FibImage *
fib_label_operator_classes (FibGpu *gpu, const FibImage *values, const FibLabelOperator *settings)
{
    g_assert (values->kind == FIB_IMAGE_GREY || values->kind == FIB_IMAGE_LABELS);

    if (!settings->thresholded)
        return fib_image_ref ((FibImage *) values);

    FibImage *mask = fib_image_new (gpu, FIB_IMAGE_MASK, values->width, values->height);
    fib_gpu_run (gpu, &(FibPass){ "label/band.comp", fib_classes_defines (values),
                                  .textures = { values->texture, mask->texture },
                                  .uniforms = { FIB_INT ("band", (int) settings->min_threshold,
                                                         (int) settings->max_threshold),
                                                FIB_INT ("width", values->width) },
                                  .width = mask->texture->width, .height = mask->height });
    return mask;
}

FibRegionMark
fib_label_operator_mark (const FibLabelOperator *settings, guint32 size, gboolean in_mask)
{
    return in_mask ? FIB_MARK_IN_MASK : size < settings->min_size ? FIB_MARK_REMOVED : FIB_MARK_NONE;
}

static FibRegionMark *
mark_regions (FibGpu *gpu, const FibLabelling *labelling, const FibImage *keep_mask,
              const FibLabelOperator *settings)
{
    g_autofree gboolean *in_mask = keep_mask ? fib_labels_touching (gpu, labelling, keep_mask) : NULL;
    FibRegionMark *marks = g_new0 (FibRegionMark, labelling->count);

    for (guint i = 0; i < labelling->count; i++)
        marks[i] = fib_label_operator_mark (settings, labelling->regions[i].size, in_mask && in_mask[i]);
    return marks;
}

static FibImage *
paint_without_islands (FibGpu *gpu, const FibLabelling *labelling, const FibRegionMark *marks)
{
    g_autofree guint32 *labels = g_new (guint32, labelling->count);

    for (guint i = 0; i < labelling->count; i++)
        labels[i] = marks[i] == FIB_MARK_REMOVED ? 0 : i + 1;
    return fib_labels_renumber (gpu, labelling, labels);
}

FibLabelResult
fib_label_operator_run (FibGpu *gpu, const FibImage *values, const FibImage *keep_mask,
                        const FibLabelOperator *settings)
{
    g_autoptr (FibImage) classes = fib_label_operator_classes (gpu, values, settings);
    FibLabelOptions options = settings->labelling;

    options.unpainted = TRUE;
    FibLabelling *labelling = fib_label (gpu, classes, options);
    FibRegionMark *marks = mark_regions (gpu, labelling, keep_mask, settings);
    return (FibLabelResult){ labelling, marks, paint_without_islands (gpu, labelling, marks) };
}

void
fib_label_result_clear (FibLabelResult *result)
{
    g_clear_pointer (&result->labelling, fib_labelling_free);
    g_clear_pointer (&result->marks, g_free);
    g_clear_pointer (&result->labels, fib_image_unref);
}
