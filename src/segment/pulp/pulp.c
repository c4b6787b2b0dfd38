#include "segment/pulp/pulp.h"

#include "ops/label/map.h"
#include "segment/stability/stability.h"

/* Noise that survives the filters comes in smaller clumps than this. */
#define LEAST_OBJECT_PX 12

FibSegmentation *
fib_segment_pulp (const FibSection *section)
{
    g_autoptr (GArray) notes = g_array_new (FALSE, FALSE, sizeof (FibNote));
    g_autoptr (FibImage) mask = fib_section_wants (section, FIB_PARAM_STABILITY)
                                    ? fib_settle_mask (section, notes)
                                    : fib_image_ref (section->mask);
    g_autoptr (FibLabelling) labelling =
        fib_label (section->gpu, mask, (FibLabelOptions){ .connectivity = 8 });
    g_autofree guint16 *values = g_new0 (guint16, labelling->count + 1);

    for (guint i = 0; i < labelling->count; i++)
        values[i] = labelling->regions[i].size >= LEAST_OBJECT_PX;

    g_autoptr (FibImage) classes = fib_labels_map (section->gpu, labelling, values);
    FibSegmentation *segmentation = fib_segmentation_new (fib_image_download (section->gpu, classes));
    g_array_append_vals (segmentation->notes, notes->data, notes->len);
    return segmentation;
}
