#include "segment/finders/stability/basins.h"

#include "ops/filter/threshold.h"
#include "ops/label/labelling.h"

/* Noise that survives the filters comes in smaller clumps than this. */
#define MOST_HOLE_PX 8
#define HOLE_MARGIN_PX 4

/* A smaller basin could be noise, a piece of a seam or a nook between fibrils. */
#define LEAST_LUMEN_PX 60

/* Holds the wall round a leak, and the way out of it. */
#define LUMEN_MARGIN_PX 14

/* A higher threshold moves an edge by less than this; a basin whose box grows more has spilt. */
#define MOST_GROWTH_PX 6

/* Bounds the time spent on an image that is all texture, to about a second for each kind of basin. */
#define MOST_CROP_PIXELS 2000000

static FibLabelling *
label_background (FibGpu *gpu, const FibImage *mask, gboolean contours)
{
    return fib_label (
        gpu, mask,
        (FibLabelOptions){ .connectivity = 4, .background = 1, .contours = contours, .unpainted = TRUE });
}

static gboolean
is_within (FibRect inner, FibRect outer)
{
    return fib_rect_equal (fib_rect_intersect (inner, outer), inner);
}

static FibRect
frame_of (const FibSection *section)
{
    return (FibRect){ 0, 0, section->mask->width, section->mask->height };
}

static gboolean
is_enclosed (const FibSection *section, const FibRegion *region)
{
    return is_within (fib_rect_grow (region->box, 1), frame_of (section));
}

/* Does nothing if the crop would overdraw `budget`. */
static void
add_crop (const FibSection *section, const FibRegion *region, int margin, GArray *reliefs, int *budget)
{
    FibRect area = fib_rect_intersect (fib_rect_grow (region->box, margin), frame_of (section));
    int x = G_MAXINT;

    if (area.width * area.height > *budget)
        return;
    *budget -= area.width * area.height;
    for (guint i = 0; i < region->contours[0].count; i++)
        if (region->contours[0].corners[i].y == region->box.y)
            x = MIN (x, region->contours[0].corners[i].x);
    g_array_append_vals (reliefs, &(FibRelief){ area, (region->box.y - area.y) * area.width + x - area.x },
                         1);
}

void
fib_basins_find_holes (const FibSection *section, GArray *reliefs)
{
    g_autoptr (FibLabelling) holes = label_background (section->gpu, section->mask, TRUE);
    int budget = MOST_CROP_PIXELS;

    for (guint i = 0; i < holes->count; i++)
        if (holes->regions[i].size <= MOST_HOLE_PX && is_enclosed (section, &holes->regions[i]))
            add_crop (section, &holes->regions[i], HOLE_MARGIN_PX, reliefs, &budget);
}

static GArray *
list_lumen_boxes (const FibSection *section, int level)
{
    g_autoptr (FibImage) mask = fib_threshold (section->gpu, section->filtered, level);
    g_autoptr (FibLabelling) basins = label_background (section->gpu, mask, FALSE);
    GArray *boxes = g_array_new (FALSE, FALSE, sizeof (FibRect));

    for (guint i = 0; i < basins->count; i++)
        if (basins->regions[i].size >= LEAST_LUMEN_PX)
            g_array_append_val (boxes, basins->regions[i].box);
    return boxes;
}

static gboolean
keeps_its_box (const FibRegion *basin, const GArray *boxes)
{
    for (guint i = 0; i < boxes->len; i++) {
        FibRect box = g_array_index (boxes, FibRect, i);
        if (fib_rect_contains (box, basin->box.x, basin->box.y) && is_within (basin->box, box) &&
            is_within (box, fib_rect_grow (basin->box, MOST_GROWTH_PX)))
            return TRUE;
    }
    return FALSE;
}

void
fib_basins_find_unsure (const FibSection *section, int tolerance, GArray *reliefs)
{
    g_autoptr (GArray) boxes = list_lumen_boxes (section, section->threshold + tolerance);
    g_autoptr (FibImage) mask =
        fib_threshold (section->gpu, section->filtered, section->threshold - tolerance);
    g_autoptr (FibLabelling) basins = label_background (section->gpu, mask, TRUE);
    int budget = MOST_CROP_PIXELS;

    for (guint i = 0; i < basins->count; i++) {
        const FibRegion *basin = &basins->regions[i];
        if (basin->size >= LEAST_LUMEN_PX && is_enclosed (section, basin) && !keeps_its_box (basin, boxes))
            add_crop (section, basin, LUMEN_MARGIN_PX, reliefs, &budget);
    }
}
