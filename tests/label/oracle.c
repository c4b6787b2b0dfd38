#include "oracle.h"

static guint32
label_at (const FibPlane *labels, int x, int y)
{
    return fib_rect_contains (fib_plane_rect (labels), x, y)
               ? ((guint32 *) labels->pixels)[y * labels->width + x]
               : 0;
}

typedef struct {
    const FibPlane *classes;
    guint32 *labels;
    int width, height, depth;
    int most_axes; /* along which a neighbour may differ */
    int *stack;
} Flood;

static void
flood (const Flood *f, int seed, guint32 label)
{
    double value = fib_plane_get (f->classes, seed % f->width, seed / f->width);
    int waiting = 0, steps = f->depth > 1 ? 27 : 9;

    f->labels[seed] = label;
    f->stack[waiting++] = seed;
    while (waiting > 0) {
        int at = f->stack[--waiting];
        for (int i = 0; i < steps; i++) {
            int dx = i % 3 - 1, dy = i / 3 % 3 - 1, dz = (i / 9 + 1) % 3 - 1;
            int x = at % f->width + dx, y = at / f->width % f->height + dy,
                z = at / f->width / f->height + dz;
            int next = (z * f->height + y) * f->width + x;

            if (ABS (dx) + ABS (dy) + ABS (dz) <= f->most_axes &&
                fib_rect_contains ((FibRect){ 0, 0, f->width, f->height }, x, y) && z >= 0 && z < f->depth &&
                !f->labels[next] && fib_plane_get (f->classes, x, z * f->height + y) == value) {
                f->labels[next] = label;
                f->stack[waiting++] = next;
            }
        }
    }
}

FibPlane *
fib_oracle_label_volume (const FibPlane *classes, int depth, FibLabelOptions options, guint *count)
{
    FibPlane *labels = fib_plane_new (FIB_PIXEL_U32, classes->width, classes->height);
    g_autofree int *stack = g_new (int, fib_plane_count (classes));
    Flood f = { classes,        labels->pixels,
                classes->width, classes->height / depth,
                depth,          options.connectivity <= 6 ? 1 : 3,
                stack };

    *count = 0;
    for (int y = 0; y < classes->height; y++)
        for (int x = 0; x < classes->width; x++)
            if (!label_at (labels, x, y) && (gint64) fib_plane_get (classes, x, y) != options.background)
                flood (&f, y * classes->width + x, ++*count);
    return labels;
}

FibPlane *
fib_oracle_label (const FibPlane *classes, FibLabelOptions options, guint *count)
{
    return fib_oracle_label_volume (classes, 1, options, count);
}

FibPlane *
fib_wide_classes (FibPlane *classes)
{
    static const guint32 values[] = { 0, 0x10000, 0xffff0000, 0xffffffff, 0xfffffffe, 0x7fffffff };
    FibPlane *wide = fib_plane_new (FIB_PIXEL_U32, classes->width, classes->height);

    for (gsize i = 0; i < fib_plane_count (wide); i++)
        ((guint32 *) wide->pixels)[i] = values[((guint16 *) classes->pixels)[i] % G_N_ELEMENTS (values)];
    fib_plane_unref (classes);
    return wide;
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
