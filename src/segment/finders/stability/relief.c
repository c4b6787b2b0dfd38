#include "segment/finders/stability/relief.h"

#include "ops/tree/tree.h"

#include <string.h>

void
fib_relief_clear (gpointer relief)
{
    g_free (((FibRelief *) relief)->slabs);
    g_free (((FibRelief *) relief)->saddles);
}

static int
compare_heights (gconstpointer first, gconstpointer second)
{
    return ((const FibRelief *) second)->area.height - ((const FibRelief *) first)->area.height;
}

/* Lays the crops out in shelves. The gutter round each stays in the bottom slab and leads to the first pixel,
 * so that one tree tells how all of them drain. */
static FibPlane *
lay_out (GArray *reliefs, FibRect *places)
{
    int width = 0, x = 1, y = 1, bottom = 1;
    double pixels = 0;

    g_array_sort (reliefs, compare_heights);
    for (guint i = 0; i < reliefs->len; i++) {
        FibRect area = g_array_index (reliefs, FibRelief, i).area;
        width = MAX (width, area.width + 2);
        pixels += (double) area.width * area.height;
    }
    width = MAX (width, (int) sqrt (pixels));
    for (guint i = 0; i < reliefs->len; i++) {
        FibRect area = g_array_index (reliefs, FibRelief, i).area;
        if (x + area.width >= width) {
            x = 1;
            y = bottom;
        }
        places[i] = (FibRect){ x, y, area.width, area.height };
        x += area.width + 1;
        bottom = MAX (bottom, y + area.height + 1);
    }
    return fib_plane_new (FIB_PIXEL_U8, width, bottom);
}

static void
quantise (FibRelief *relief, const FibPlane *grey, int threshold, int tolerance)
{
    FibRect area = relief->area;

    relief->slabs = g_malloc_n (area.width, area.height);
    for (int y = 0; y < area.height; y++) {
        const guint16 *row = fib_plane_row (grey, area.y + y);
        for (int x = 0; x < area.width; x++) {
            int rise = row[area.x + x] - (threshold - tolerance);
            relief->slabs[y * area.width + x] =
                rise < 0 ? FIB_SLAB_BOTTOM
                         : MIN (FIB_SLAB_TOP, 1 + rise * (FIB_SLAB_THRESHOLD - 1) / tolerance);
        }
    }
}

static void
read_saddles (FibRelief *relief, FibRect place, const FibTree *tree, const guint32 *saddles)
{
    relief->saddles = g_malloc_n (place.width, place.height);
    for (int y = 0; y < place.height; y++) {
        const guint32 *nodes = fib_plane_row (tree->node_at, place.y + y);
        for (int x = 0; x < place.width; x++)
            relief->saddles[y * place.width + x] = (guint8) saddles[nodes[place.x + x]];
    }
}

gboolean
fib_reliefs_survey (GArray *reliefs, const FibSection *section, const FibPlane *grey, int tolerance)
{
    g_autofree FibRect *places = g_new0 (FibRect, reliefs->len);
    g_autoptr (FibPlane) atlas = lay_out (reliefs, places);

    for (guint i = 0; i < reliefs->len; i++) {
        FibRelief *relief = &g_array_index (reliefs, FibRelief, i);
        quantise (relief, grey, section->threshold, tolerance);
        for (int y = 0; y < places[i].height; y++)
            memcpy ((guint8 *) fib_plane_row (atlas, places[i].y + y) + places[i].x,
                    relief->slabs + (gsize) y * places[i].width, places[i].width);
    }

    g_autoptr (FibTree) tree = fib_tree_new (section->gpu, atlas, 1, 0);
    if (!tree)
        return FALSE;

    g_autofree guint32 *saddles = fib_tree_find_saddles (tree);
    for (guint i = 0; i < reliefs->len; i++)
        read_saddles (&g_array_index (reliefs, FibRelief, i), places[i], tree, saddles);
    return TRUE;
}

int
fib_relief_neighbours (const FibRelief *relief, int pixel, int neighbours[4])
{
    int width = relief->area.width, x = pixel % width, y = pixel / width, count = 0;

    if (x > 0)
        neighbours[count++] = pixel - 1;
    if (x < width - 1)
        neighbours[count++] = pixel + 1;
    if (y > 0)
        neighbours[count++] = pixel - width;
    if (y < relief->area.height - 1)
        neighbours[count++] = pixel + width;
    return count;
}

GArray *
fib_relief_fill_basin (const FibRelief *relief)
{
    GArray *basin = g_array_new (FALSE, FALSE, sizeof (int));
    g_autofree guint8 *wet = g_malloc0_n (relief->area.width, relief->area.height);

    wet[relief->seed] = TRUE;
    g_array_append_val (basin, relief->seed);
    for (guint i = 0; i < basin->len; i++) {
        int next[4];
        for (int k = fib_relief_neighbours (relief, g_array_index (basin, int, i), next); k-- > 0;) {
            if (!wet[next[k]] && relief->slabs[next[k]] < relief->saddles[relief->seed]) {
                wet[next[k]] = TRUE;
                g_array_append_val (basin, next[k]);
            }
        }
    }
    return basin;
}
