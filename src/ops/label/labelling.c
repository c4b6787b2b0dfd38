#include "ops/label/labelling.h"

#include "base/error.h"
#include "ops/label/contours.h"

#include <glib/gi18n.h>

static void
gather_regions (FibLabelling *labelling, const FibContourTable *table)
{
    labelling->count = table->outer_count;
    labelling->regions = g_new0 (FibRegion, labelling->count);

    for (guint i = 0; i < table->count; i++) {
        FibRegion *region = &labelling->regions[table->labels[i] - 1];
        FibContourTotals totals = table->totals[i];

        region->size += (guint32) totals.area;
        if (totals.area > 0) {
            int left = (int) ~totals.not_left, top = (int) table->origins[i].top;
            region->value = table->origins[i].value;
            region->box = (FibRect){ left, top, (int) totals.right - left, (int) totals.bottom - top };
        }
    }
}

/* Sorts the contours by region, and takes the table's corners over. */
static void
gather_contours (FibLabelling *labelling, FibContourTable *table)
{
    g_autofree guint *next = g_new (guint, labelling->count);

    labelling->contours = g_new (FibContour, table->count);
    labelling->corners = g_steal_pointer (&table->corners);

    for (guint i = 0; i < table->count; i++)
        labelling->regions[table->labels[i] - 1].contour_count++;
    for (guint i = 0, first = 0; i < labelling->count; i++) {
        next[i] = first;
        labelling->regions[i].contours = labelling->contours + first;
        first += labelling->regions[i].contour_count;
    }
    for (guint i = 0; i < table->count; i++) {
        FibContourPlace place = table->places[i];
        labelling->contours[next[table->labels[i] - 1]++] =
            (FibContour){ labelling->corners + 2 * (gsize) place.first, 2 * place.count,
                          ABS (table->totals[i].area) };
    }
}

FibLabelling *
fib_label (FibGpu *gpu, const FibImage *objects, FibLabelOptions options)
{
    g_assert (options.connectivity == 4 || options.connectivity == 8);

    if (MAX (objects->width, objects->height) > FIB_LABEL_MAX_SIDE)
        fib_gpu_fail (gpu, FIB_ERROR_LIMIT,
                      _ ("The image is too large to be labelled: the limit is %d pixels a side"),
                      FIB_LABEL_MAX_SIDE);

    FibLabelling *labelling = g_new0 (FibLabelling, 1);
    labelling->runs = fib_runs_new (gpu, objects, options.background);
    g_auto (FibContourTable) table = fib_contours_find (gpu, objects, labelling->runs, options);
    if (!options.unpainted)
        labelling->labels = fib_runs_paint (gpu, labelling->runs, FIB_IMAGE_LABELS, NULL);

    if (table.count > 0 && !fib_gpu_failed (gpu)) {
        gather_regions (labelling, &table);
        labelling->shapes = g_steal_pointer (&table.shapes);
        if (options.contours)
            gather_contours (labelling, &table);
    }
    return labelling;
}

void
fib_labelling_free (FibLabelling *labelling)
{
    g_clear_pointer (&labelling->labels, fib_image_unref);
    g_clear_pointer (&labelling->runs, fib_runs_free);
    g_free (labelling->regions);
    g_free (labelling->shapes);
    g_free (labelling->contours);
    g_free (labelling->corners);
    g_free (labelling);
}
