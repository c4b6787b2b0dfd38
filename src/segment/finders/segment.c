#include "segment/finders/segment.h"

#include "ops/morphology/morphology.h"
#include "segment/finders/packed/packed.h"
#include "segment/finders/pulp/pulp.h"
#include "segment/finders/solid/solid.h"

/* No preset's colouring comes near this class. */
#define BUBBLE_CLASS 255

static FibImage *
open_and_close (const FibSection *section)
{
    int open = fib_recipe_int (section->recipe, FIB_PARAM_OPEN_RADIUS);
    int close = fib_recipe_int (section->recipe, FIB_PARAM_CLOSE_RADIUS);
    g_autoptr (FibImage) opened =
        open ? fib_open (section->gpu, section->mask, open) : fib_image_ref (section->mask);

    return close ? fib_close (section->gpu, opened, close) : g_steal_pointer (&opened);
}

/* A wall may cut a bubble in two, so every run gets a note. */
static void
paint_bubble (int y, int from_x, int to_x, gpointer data)
{
    FibSegmentation *segmentation = data;
    guint16 *classes = fib_plane_row (segmentation->classes, y);

    for (int x = from_x; x < to_x; x++) {
        if (classes[x])
            continue;
        classes[x] = BUBBLE_CLASS;
        if (x == from_x || classes[x - 1] != BUBBLE_CLASS)
            g_array_append_vals (segmentation->notes, &(FibNote){ { x + 0.5, y + 0.5 }, FIB_CLASS_ARTEFACT },
                                 1);
    }
}

FibSegmentation *
fib_segment (const FibSection *section)
{
    static FibSegmentation *(*const presets[]) (const FibSection *section) = {
        [FIB_PRESET_PULP] = fib_segment_pulp,
        [FIB_PRESET_PACKED] = fib_segment_packed,
        [FIB_PRESET_SOLID] = fib_segment_solid,
    };
    g_autoptr (FibImage) mask = open_and_close (section);
    FibSection cleaned = *section;

    cleaned.mask = mask;
    FibSegmentation *segmentation = presets[fib_recipe_int (section->recipe, FIB_PARAM_PRESET)](&cleaned);
    for (guint i = 0; i < section->bubbles->len; i++)
        fib_path_fill (section->bubbles->pdata[i], fib_plane_rect (segmentation->classes), paint_bubble,
                       segmentation);
    return segmentation;
}

void
fib_segment_gauge (const FibSection *section)
{
    if (fib_recipe_int (section->recipe, FIB_PARAM_PRESET) == FIB_PRESET_PULP) {
        g_autoptr (FibImage) mask = open_and_close (section);
        FibSection cleaned = *section;

        cleaned.mask = mask;
        fib_pulp_gauge (&cleaned);
    } else {
        fib_segmentation_free (fib_segment (section));
    }
    section->gauge->taken = TRUE;
}
