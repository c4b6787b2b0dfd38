#include "oracle.h"

static guint32
label_at (const FibPlane *labels, int x, int y)
{
    return fib_rect_contains (fib_plane_rect (labels), x, y)
               ? ((guint32 *) labels->pixels)[y * labels->width + x]
               : 0;
}

static void
flood (const FibPlane *classes, FibPlane *labels, int seed, guint32 label, int connectivity, int *stack)
{
    static const int steps[8][2] = { { 1, 0 }, { -1, 0 }, { 0, 1 },  { 0, -1 },
                                     { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } };
    guint32 *out = labels->pixels;
    int width = labels->width, depth = 0;
    double value = fib_plane_get (classes, seed % width, seed / width);

    out[seed] = label;
    stack[depth++] = seed;
    while (depth > 0) {
        int pixel = stack[--depth];
        for (int i = 0; i < connectivity; i++) {
            int x = pixel % width + steps[i][0], y = pixel / width + steps[i][1];
            if (fib_rect_contains (fib_plane_rect (labels), x, y) && !out[y * width + x] &&
                fib_plane_get (classes, x, y) == value) {
                out[y * width + x] = label;
                stack[depth++] = y * width + x;
            }
        }
    }
}

FibPlane *
fib_oracle_label (const FibPlane *classes, FibLabelOptions options, guint *count)
{
    FibPlane *labels = fib_plane_new (FIB_PIXEL_U32, classes->width, classes->height);
    g_autofree int *stack = g_new (int, fib_plane_count (classes));

    *count = 0;
    for (int y = 0; y < classes->height; y++)
        for (int x = 0; x < classes->width; x++)
            if (!label_at (labels, x, y) && fib_plane_get (classes, x, y) != options.background)
                flood (classes, labels, y * classes->width + x, ++*count, options.connectivity, stack);
    return labels;
}

static int
sign (int value)
{
    return (value > 0) - (value < 0);
}

/* Each step must have the region on its left and something else on its right. `seen` has a bit for each edge
 * of each pixel. Returns the length. */
static int
follow_side (FibCorner from, FibCorner to, guint32 label, const FibPlane *labels, guint8 *seen)
{
    int dx = sign (to.x - from.x), dy = sign (to.y - from.y), length = 0;
    int edge = dx ? 1 << (dx > 0) : 4 << (dy > 0);

    g_assert_true ((dx == 0) != (dy == 0));
    for (int x = from.x, y = from.y; x != to.x || y != to.y; x += dx, y += dy, length++) {
        int left_x = x - (dx < 0 || dy < 0), left_y = y - (dx > 0 || dy < 0);
        g_assert_cmpuint (label_at (labels, left_x, left_y), ==, label);
        g_assert_cmpuint (label_at (labels, left_x - dy, left_y + dx), !=, label);
        g_assert_false (seen[left_y * labels->width + left_x] & edge);
        seen[left_y * labels->width + left_x] |= edge;
    }
    return length;
}

/* Positive when anticlockwise on screen. */
static gint64
signed_area (const FibContour *contour)
{
    gint64 twice = 0;
    for (guint i = 0; i < contour->count; i++) {
        FibCorner a = contour->corners[i], b = contour->corners[(i + 1) % contour->count];
        twice += (gint64) b.x * a.y - (gint64) a.x * b.y;
    }
    return twice / 2;
}

static guint
first_corner (const FibContour *contour)
{
    guint least = G_MAXUINT;
    for (guint i = 0; i < contour->count; i++)
        least = MIN (least, (guint) contour->corners[i].y << 16 | contour->corners[i].x);
    return least;
}

static gint64
follow_region (const FibRegion *region, guint32 label, const FibPlane *labels, guint8 *seen)
{
    gint64 length = 0, area = 0;

    for (guint k = 0; k < region->contour_count; k++) {
        const FibContour *contour = &region->contours[k];
        g_assert_cmpint (contour->area, >, 0);
        g_assert_cmpint (signed_area (contour), ==, k == 0 ? contour->area : -contour->area);
        if (k > 0)
            g_assert_cmpuint (first_corner (contour - 1), <, first_corner (contour));
        area += signed_area (contour);
        for (guint i = 0; i < contour->count; i++)
            length += follow_side (contour->corners[i], contour->corners[(i + 1) % contour->count], label,
                                   labels, seen);
    }
    g_assert_cmpint (area, ==, region->size);
    return length;
}

void
fib_oracle_assert_contours (const FibLabelling *labelling, const FibPlane *labels)
{
    g_autofree guint8 *seen = g_malloc0 (fib_plane_count (labels));
    gint64 followed = 0, edges = 0;

    for (guint i = 0; i < labelling->count; i++)
        followed += follow_region (&labelling->regions[i], i + 1, labels, seen);
    for (int y = 0; y < labels->height; y++) {
        for (int x = 0; x < labels->width; x++) {
            guint32 own = label_at (labels, x, y);
            if (own)
                edges += (label_at (labels, x - 1, y) != own) + (label_at (labels, x + 1, y) != own) +
                         (label_at (labels, x, y - 1) != own) + (label_at (labels, x, y + 1) != own);
        }
    }
    g_assert_cmpint (followed, ==, edges);
}
