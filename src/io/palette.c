#include "io/palette.h"

#include "io/structure.h"

/* A display table is a long, smooth curve through the colours: it bends by no more than its rounding does,
 * as a share of its range. */
#define LEAST_TABLE_ENTRIES 64
#define MOST_MEAN_BEND 0.004

/* Indices that a reduction of colours has given look like noise beside the colours themselves. */
#define LEAST_CLARITY_SHARE 0.5

static int
highest_level (const FibRaster *raster)
{
    int highest = 0;

    for (int i = 0; i < 3 * raster->palette_size; i++)
        highest = MAX (highest, raster->palette[i / 3][i % 3]);
    return highest;
}

static gboolean
is_grey (const FibRaster *raster)
{
    for (int i = 0; i < raster->palette_size; i++)
        if (raster->palette[i][0] != raster->palette[i][1] || raster->palette[i][0] != raster->palette[i][2])
            return FALSE;
    return TRUE;
}

static gboolean
is_smooth (const FibRaster *raster)
{
    double bends = 0;
    int changes = 0;

    for (int i = 1; i + 1 < raster->palette_size; i++) {
        const guint16 *before = raster->palette[i - 1], *at = raster->palette[i],
                      *after = raster->palette[i + 1];

        changes += at[0] != before[0] || at[1] != before[1] || at[2] != before[2];
        for (int c = 0; c < 3; c++)
            bends += abs (before[c] - 2 * at[c] + after[c]) / 3.0;
    }
    return changes >= LEAST_TABLE_ENTRIES && bends <= MOST_MEAN_BEND * highest_level (raster) * changes;
}

static FibPlane *
look_up (const FibRaster *raster, int colour, GError **error)
{
    const FibPlane *indices = raster->planes[0];
    FibPlane *levels = fib_plane_try_new (highest_level (raster) > G_MAXUINT8 ? FIB_PIXEL_U16 : FIB_PIXEL_U8,
                                          indices->width, indices->height, error);

    for (gsize i = 0, count = levels ? fib_plane_count (levels) : 0; i < count; i++) {
        guint index = indices->type == FIB_PIXEL_U8 ? ((const guint8 *) indices->pixels)[i]
                                                    : ((const guint16 *) indices->pixels)[i];
        if (levels->type == FIB_PIXEL_U8)
            ((guint8 *) levels->pixels)[i] = (guint8) raster->palette[index][colour];
        else
            ((guint16 *) levels->pixels)[i] = raster->palette[index][colour];
    }
    return levels;
}

static gboolean
indices_are_clear (const FibRaster *raster, const FibRaster *colours)
{
    FibStructure of_indices = fib_structure_of (raster->planes, 1);
    FibStructure of_colours = fib_structure_of (colours->planes, colours->count);
    double weights[FIB_STRUCTURE_MOST_PLANES];

    fib_structure_best_mixture (&of_colours, weights);
    return fib_structure_clarity (&of_indices, (const double[]){ 1, 0, 0 }) >=
           LEAST_CLARITY_SHARE * fib_structure_clarity (&of_colours, weights);
}

gboolean
fib_palette_apply (FibRaster *raster, GError **error)
{
    g_auto (FibRaster) colours = { .count = is_grey (raster) ? 1 : 3 };

    for (int c = 0; c < colours.count; c++) {
        colours.planes[c] = look_up (raster, c, error);
        if (!colours.planes[c])
            return FALSE;
    }

    gboolean is_table = (colours.count == 3 && is_smooth (raster)) ||
                        (raster->from_imagej && indices_are_clear (raster, &colours));
    g_clear_pointer (&raster->palette, g_free);
    if (is_table)
        return TRUE;
    for (int c = 0; c < MAX (raster->count, colours.count); c++) {
        g_clear_pointer (&raster->planes[c], fib_plane_unref);
        raster->planes[c] = g_steal_pointer (&colours.planes[c]);
    }
    raster->count = colours.count;
    raster->colour = colours.count == 3;
    raster->alpha = FALSE;
    return TRUE;
}
