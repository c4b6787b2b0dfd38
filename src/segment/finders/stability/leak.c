#include "segment/finders/stability/leak.h"

/* The wall is looked at this far from a leak: past the blur of a narrow gap, yet where it is still straight.
 */
#define REACH_PX 8

typedef enum {
    DRY,
    INSIDE,
    OUTSIDE,
} Water;

typedef struct {
    const FibRelief *relief;
    const FibBits *mask;
    const FibPlane *grey;
    guint8 *water; /* a Water for each pixel of the crop */
    guint8 *dams;  /* where the two waters meet, and no leak has claimed the pixel yet */
} Flood;

static FibPoint
centre_of (const FibRelief *relief, int pixel)
{
    int x = pixel % relief->area.width, y = pixel / relief->area.width;
    return (FibPoint){ relief->area.x + x + 0.5, relief->area.y + y + 0.5 };
}

static gboolean
is_wall (const Flood *flood, FibPoint point)
{
    return fib_bits_get (flood->mask, (int) point.x, (int) point.y);
}

static double
grey_at (const Flood *flood, FibPoint point)
{
    return fib_plane_get (flood->grey, (int) point.x, (int) point.y);
}

/* Lets the basin's water and the water outside advance at one pace, and marks where they meet. */
static void
advance (Flood *flood, const GArray *basin, gboolean over_wall)
{
    const FibRelief *relief = flood->relief;
    int saddle = relief->saddles[relief->seed], pixels = relief->area.width * relief->area.height, count = 0;
    g_autofree int *queue = g_new (int, pixels);

    for (guint i = 0; i < basin->len; i++)
        flood->water[g_array_index (basin, int, i)] = INSIDE;
    for (int i = 0; i < pixels; i++) {
        if (relief->saddles[i] < saddle)
            flood->water[i] = OUTSIDE;
        if (flood->water[i] && !over_wall && is_wall (flood, centre_of (relief, i)))
            flood->water[i] = DRY;
        if (flood->water[i])
            queue[count++] = i;
    }
    for (int i = 0; i < count; i++) {
        int from = queue[i], next[4];
        for (int k = fib_relief_neighbours (relief, from, next); k-- > 0;) {
            int to = next[k];
            if (!flood->water[to] &&
                (over_wall ? relief->slabs[to] <= saddle : !is_wall (flood, centre_of (relief, to)))) {
                flood->water[to] = flood->water[from];
                queue[count++] = to;
            }
        }
    }
    for (int i = 0; i < count; i++) {
        int next[4];
        for (int k = fib_relief_neighbours (relief, queue[i], next); k-- > 0;)
            flood->dams[queue[i]] |= flood->water[next[k]] && flood->water[next[k]] != flood->water[queue[i]];
    }
}

/* The crop's own pixels within `radius` of a point, across and down. */
static FibRect
window_at (const FibRelief *relief, FibPoint point, int radius)
{
    FibRect window = fib_rect_grow ((FibRect){ (int) point.x, (int) point.y, 1, 1 }, radius);

    window = fib_rect_intersect (window, relief->area);
    return (FibRect){ window.x - relief->area.x, window.y - relief->area.y, window.width, window.height };
}

static int
window_pixel (const FibRelief *relief, FibRect window, int index)
{
    return (window.y + index / window.width) * relief->area.width + window.x + index % window.width;
}

static GArray *
claim_dam (Flood *flood, int first)
{
    GArray *dam = g_array_new (FALSE, FALSE, sizeof (int));

    flood->dams[first] = FALSE;
    g_array_append_val (dam, first);
    for (guint i = 0; i < dam->len; i++) {
        FibRect window = window_at (flood->relief, centre_of (flood->relief, g_array_index (dam, int, i)), 1);
        for (int k = 0; k < window.width * window.height; k++) {
            int pixel = window_pixel (flood->relief, window, k);
            if (flood->dams[pixel])
                g_array_append_val (dam, pixel);
            flood->dams[pixel] = FALSE;
        }
    }
    return dam;
}

static FibPoint
middle_of (const FibRelief *relief, const GArray *pixels)
{
    FibPoint middle = { 0 };

    for (guint i = 0; i < pixels->len; i++)
        middle =
            fib_point_step (middle, centre_of (relief, g_array_index (pixels, int, i)), 1.0 / pixels->len);
    return middle;
}

/* The two waters' nearest pixels that are resin at any threshold in the band. */
static void
find_across (const Flood *flood, FibPoint middle, FibPoint across[2])
{
    const FibRelief *relief = flood->relief;
    double least[2] = { INFINITY, INFINITY };

    across[0] = across[1] = middle;
    for (int i = 0; i < relief->area.width * relief->area.height; i++) {
        if (!flood->water[i] || relief->slabs[i] != FIB_SLAB_BOTTOM)
            continue;
        int side = flood->water[i] == OUTSIDE;
        double distance = fib_point_distance (centre_of (relief, i), middle);
        if (distance < least[side]) {
            least[side] = distance;
            across[side] = centre_of (relief, i);
        }
    }
}

/* Finds the brightest wall pixel on either side of the leak's course, and the wall's thickness. */
static void
find_along (const Flood *flood, FibPoint middle, FibLeak *leak)
{
    const FibRelief *relief = flood->relief;
    FibPoint course = fib_point_sub (leak->across[1], leak->across[0]);
    int reach = REACH_PX + (int) leak->dam->len / 4;
    FibRect window = window_at (relief, middle, reach);
    double brightest[2] = { -1, -1 }, area[2] = { 0, 0 };

    leak->along[0] = leak->along[1] = middle;
    for (int k = 0; k < window.width * window.height; k++) {
        FibPoint point = centre_of (relief, window_pixel (relief, window, k));
        if (fib_point_distance (point, middle) > reach || !is_wall (flood, point))
            continue;
        int side = fib_point_cross (course, fib_point_sub (point, middle)) > 0;
        area[side]++;
        if (grey_at (flood, point) > brightest[side]) {
            brightest[side] = grey_at (flood, point);
            leak->along[side] = point;
        }
    }
    leak->wall_px = (area[0] + area[1]) / (2 * REACH_PX);
}

static void
leak_clear (gpointer leak)
{
    g_array_unref (((FibLeak *) leak)->dam);
}

GArray *
fib_leaks_find (const FibRelief *relief, const GArray *basin, const FibBits *mask, const FibPlane *grey,
                gboolean over_wall)
{
    int pixels = relief->area.width * relief->area.height;
    g_autofree guint8 *water = g_malloc0 (pixels), *dams = g_malloc0 (pixels);
    Flood flood = { relief, mask, grey, water, dams };
    GArray *leaks = g_array_new (FALSE, FALSE, sizeof (FibLeak));

    g_array_set_clear_func (leaks, leak_clear);
    advance (&flood, basin, over_wall);
    for (int i = 0; i < pixels; i++) {
        if (!dams[i])
            continue;
        FibLeak leak = { claim_dam (&flood, i) };
        FibPoint middle = middle_of (relief, leak.dam);
        find_across (&flood, middle, leak.across);
        find_along (&flood, middle, &leak);
        g_array_append_val (leaks, leak);
    }
    return leaks;
}
