#include "segment/clean.h"

#include "ops/label/map.h"
#include "ops/morphology/morphology.h"

/* Noise that survives the filters comes in smaller clumps than this. */
#define LEAST_OBJECT_PX 12

static FibImage *
drop_specks (FibGpu *gpu, const FibImage *mask)
{
    g_autoptr (FibLabelling) labelling = fib_label (gpu, mask, (FibLabelOptions){ .connectivity = 8 });
    g_autofree guint16 *classes = g_new0 (guint16, labelling->count + 1);

    for (guint i = 0; i < labelling->count; i++)
        classes[i] = labelling->regions[i].size >= LEAST_OBJECT_PX;
    return fib_labels_map (gpu, labelling, classes);
}

FibImage *
fib_clean (FibGpu *gpu, FibImage *mask, const FibRecipe *recipe)
{
    int open = fib_recipe_int (recipe, FIB_PARAM_OPEN_RADIUS),
        close = fib_recipe_int (recipe, FIB_PARAM_CLOSE_RADIUS);
    g_autoptr (FibImage) opened = open ? fib_open (gpu, mask, open) : fib_image_ref (mask);
    g_autoptr (FibImage) closed = close ? fib_close (gpu, opened, close) : fib_image_ref (opened);

    return drop_specks (gpu, closed);
}
