#include "ops/oracles.h"

#include "support/harness.h"

const FibRect oracle_sizes[ORACLE_SIZE_COUNT] = {
    { 0, 0, 1, 1 },   { 0, 0, 2, 3 },  { 0, 0, 131, 1 }, { 0, 0, 1, 131 },  { 0, 0, 8, 16 },
    { 0, 0, 31, 17 }, { 0, 0, 32, 5 }, { 0, 0, 33, 49 }, { 0, 0, 70, 123 }, { 0, 0, 521, 7 },
};

/* Clockwise from the north-west. */
static const int ring_x[8] = { -1, 0, 1, 1, 1, 0, -1, -1 }, ring_y[8] = { -1, -1, -1, 0, 1, 1, 1, 0 };

static double
nearest (const FibPlane *plane, int x, int y)
{
    return fib_plane_get (plane, CLAMP (x, 0, plane->width - 1), CLAMP (y, 0, plane->height - 1));
}

static double
or_zero (const FibPlane *plane, int x, int y)
{
    return fib_rect_contains (fib_plane_rect (plane), x, y) ? fib_plane_get (plane, x, y) : 0;
}

FibImage *
oracle_upload (const FibPlane *plane)
{
    if (plane->type == FIB_PIXEL_U8)
        return fib_image_upload (fib_test_gpu (), FIB_IMAGE_MASK, plane);

    FibImage *image = fib_image_new (fib_test_gpu (), FIB_IMAGE_GREY, plane->width, plane->height);
    g_autoptr (FibPlane) padded = fib_plane_new (FIB_PIXEL_U16, 8 * image->texture->width, plane->height);

    for (int y = 0; y < padded->height; y++)
        for (int x = 0; x < padded->width; x++)
            fib_plane_set (padded, x, y, x < plane->width ? fib_plane_get (plane, x, y) : (x + y) % 3);
    fib_texture_upload (fib_test_gpu (), image->texture, fib_texture_rect (image->texture), padded->pixels);
    return image;
}

static void
check_spare_bits (const FibImage *mask)
{
    g_autofree guint32 *words = g_new (guint32, mask->height);

    fib_texture_download (fib_test_gpu (), mask->texture,
                          (FibRect){ mask->texture->width - 1, 0, 1, mask->height }, words);
    for (int y = 0; y < mask->height; y++)
        g_assert_cmpuint (words[y] >> (mask->width - 1) % 32, <=, 1);
}

void
oracle_check (FibImage *got, FibPlane *want, double tolerance, const char *what)
{
    g_autoptr (FibPlane) plane = fib_image_download (fib_test_gpu (), got);

    fib_test_assert_planes (plane, want, tolerance, what);
    if (got->kind == FIB_IMAGE_MASK)
        check_spare_bits (got);
    fib_image_unref (got);
    fib_plane_unref (want);
}

static double
rank_at (const FibPlane *plane, int x, int y, int radius, int reach, double share)
{
    double sorted[49] = { 0 };
    int count = 0;

    g_assert_cmpint (radius, <=, 3);
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            if (dx * dx + dy * dy > reach)
                continue;
            double value = nearest (plane, x + dx, y + dy);
            int place = count++;
            for (; place > 0 && sorted[place - 1] > value; place--)
                sorted[place] = sorted[place - 1];
            sorted[place] = value;
        }
    }
    return sorted[(int) (share * (count - 1))];
}

FibPlane *
oracle_rank (const FibPlane *plane, int radius, int reach, double share)
{
    FibPlane *result = fib_plane_new (plane->type, plane->width, plane->height);

    for (int y = 0; y < plane->height; y++)
        for (int x = 0; x < plane->width; x++)
            fib_plane_set (result, x, y, rank_at (plane, x, y, radius, reach, share));
    return result;
}

static double
susan_at (const FibPlane *grey, int x, int y, double threshold)
{
    double sum = 0, weights = 0;

    for (int dy = -3; dy <= 3; dy++) {
        for (int dx = -3; dx <= 3; dx++) {
            int squared = dx * dx + dy * dy;
            if (squared == 0 || squared > 10)
                continue;
            double value = nearest (grey, x + dx, y + dy);
            double weight = exp (-squared / 16.0 - pow ((value - nearest (grey, x, y)) / threshold, 2));
            sum += weight * value;
            weights += weight;
        }
    }
    return weights < 1e-4 ? rank_at (grey, x, y, 1, 1, 0.5) : sum / weights;
}

FibPlane *
oracle_susan (const FibPlane *grey, double threshold)
{
    FibPlane *result = fib_plane_new (FIB_PIXEL_U16, grey->width, grey->height);

    for (int y = 0; y < grey->height; y++)
        for (int x = 0; x < grey->width; x++)
            fib_plane_set (result, x, y, susan_at (grey, x, y, threshold));
    return result;
}

FibPlane *
oracle_hit_or_miss (const FibPlane *mask, const char *pattern)
{
    FibPlane *result = fib_plane_new (FIB_PIXEL_U8, mask->width, mask->height);

    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            gboolean fits = TRUE;
            for (int cell = 0; cell < 9; cell++)
                fits &=
                    pattern[cell] != (nearest (mask, x + cell % 3 - 1, y + cell / 3 - 1) != 0 ? '0' : '1');
            fib_plane_set (result, x, y, 255 * fits);
        }
    }
    return result;
}

/* `objects` where `mask` is set, else 0. */
static FibPlane *
masked (const FibPlane *objects, const FibPlane *mask)
{
    FibPlane *result = fib_plane_new (FIB_PIXEL_U16, mask->width, mask->height);

    for (int y = 0; y < mask->height; y++)
        for (int x = 0; x < mask->width; x++)
            fib_plane_set (result, x, y, fib_plane_get (mask, x, y) != 0 ? fib_plane_get (objects, x, y) : 0);
    return result;
}

static FibPlane *
as_mask (const FibPlane *plane)
{
    FibPlane *result = fib_plane_new (FIB_PIXEL_U8, plane->width, plane->height);

    for (int y = 0; y < plane->height; y++)
        for (int x = 0; x < plane->width; x++)
            fib_plane_set (result, x, y, fib_plane_get (plane, x, y) != 0 ? 255 : 0);
    return result;
}

typedef gboolean (*Rule) (const FibPlane *plane, int x, int y, int step);

/* Clears at once all the pixels that the rule picks, and returns their number. */
static int
remove_all (FibPlane *plane, Rule rule, int step)
{
    g_autoptr (FibPlane) before = masked (plane, plane);
    int count = 0;

    for (int y = 0; y < plane->height; y++) {
        for (int x = 0; x < plane->width; x++) {
            if (fib_plane_get (before, x, y) != 0 && rule (before, x, y, step)) {
                fib_plane_set (plane, x, y, 0);
                count++;
            }
        }
    }
    return count;
}

static gboolean
has_neighbour (const FibPlane *plane, int x, int y, int direction)
{
    return or_zero (plane, x + ring_x[direction % 8], y + ring_y[direction % 8]) ==
           fib_plane_get (plane, x, y);
}

/* Guo and Hall's conditions, counted out. The second step is the first, turned by half a circle. */
static gboolean
is_thinned_away (const FibPlane *plane, int x, int y, int step)
{
    gboolean p[10];
    int pieces = 0, pairs = 0, other_pairs = 0;

    for (int i = 0; i < 10; i++)
        p[i] = has_neighbour (plane, x, y, i + 4 * step);
    for (int i = 0; i < 8; i += 2) {
        pieces += !p[i + 1] && (p[i + 2] || p[(i + 3) % 8]);
        pairs += p[i] || p[i + 1];
        other_pairs += p[i + 1] || p[i + 2];
    }
    int fewest = MIN (pairs, other_pairs);
    return pieces == 1 && fewest >= 2 && fewest <= 3 && !((p[1] || p[2] || !p[4]) && p[3]);
}

FibPlane *
oracle_thin (const FibPlane *objects)
{
    g_autoptr (FibPlane) left = masked (objects, objects);

    for (int removed = 1; removed > 0;) {
        removed = remove_all (left, is_thinned_away, 0);
        removed += remove_all (left, is_thinned_away, 1);
    }
    return as_mask (left);
}

static gboolean
is_end (const FibPlane *plane, int x, int y)
{
    int neighbours = 0, arcs = 0;

    for (int i = 0; i < 8; i++) {
        neighbours += has_neighbour (plane, x, y, i);
        arcs += !has_neighbour (plane, x, y, i) && has_neighbour (plane, x, y, i + 1);
    }
    return arcs == 1 && neighbours <= 3;
}

static gboolean
is_pruned_away (const FibPlane *plane, int x, int y, int step)
{
    for (int i = 7; i <= 10; i++)
        if (has_neighbour (plane, x, y, i) && is_end (plane, x + ring_x[i % 8], y + ring_y[i % 8]))
            return FALSE;
    return is_end (plane, x, y);
}

FibPlane *
oracle_prune (const FibPlane *skeleton, const FibPlane *objects, int rounds)
{
    g_autoptr (FibPlane) left = masked (objects, skeleton);

    for (int round = 0; round < rounds; round++)
        remove_all (left, is_pruned_away, round);
    return as_mask (left);
}

/* Searches squares of growing size, until no nearer site can remain. */
static double
distance_at (const FibPlane *objects, const FibPlane *skeleton, int x, int y)
{
    double own = fib_plane_get (objects, x, y), best = INFINITY;

    for (int r = 0; r < best && r < MAX (objects->width, objects->height); r++) {
        for (int v = MAX (0, y - r); v <= y + r && v < objects->height; v++) {
            for (int u = x - r; u <= x + r; u += abs (v - y) == r ? 1 : 2 * r) {
                if (u < 0 || u >= objects->width)
                    continue;
                gboolean same = fib_plane_get (objects, u, v) == own;
                if (skeleton ? same && fib_plane_get (skeleton, u, v) != 0 : !same)
                    best = fmin (best, hypot (u - x, v - y));
            }
        }
    }
    return best;
}

FibPlane *
oracle_distance (const FibPlane *objects, const FibPlane *skeleton)
{
    FibPlane *result = fib_plane_new (FIB_PIXEL_F32, objects->width, objects->height);

    for (int y = 0; y < objects->height; y++)
        for (int x = 0; x < objects->width; x++)
            if (fib_plane_get (objects, x, y) != 0)
                fib_plane_set (result, x, y, distance_at (objects, skeleton, x, y));
    return result;
}

static void
erase_piece (FibPlane *mask, FibRect seed, gboolean diagonals)
{
    g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (FibRect));

    g_array_append_val (stack, seed);
    while (stack->len > 0) {
        FibRect at = g_array_index (stack, FibRect, stack->len - 1);
        g_array_set_size (stack, stack->len - 1);
        if (or_zero (mask, at.x, at.y) == 0)
            continue;
        fib_plane_set (mask, at.x, at.y, 0);
        for (int i = 1; i <= 8; i += diagonals ? 1 : 2) {
            FibRect next = { at.x + ring_x[i % 8], at.y + ring_y[i % 8], 1, 1 };
            g_array_append_val (stack, next);
        }
    }
}

int
oracle_count_pieces (const FibPlane *plane, double value, gboolean equal)
{
    g_autoptr (FibPlane) mask = fib_plane_new (FIB_PIXEL_U8, plane->width + 2, plane->height + 2);
    int count = 0;

    for (int y = 0; y < mask->height; y++)
        for (int x = 0; x < mask->width; x++)
            fib_plane_set (mask, x, y, (or_zero (plane, x - 1, y - 1) == value) == equal);
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            if (fib_plane_get (mask, x, y) != 0) {
                erase_piece (mask, (FibRect){ x, y, 1, 1 }, equal);
                count++;
            }
        }
    }
    return count;
}
