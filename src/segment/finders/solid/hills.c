#include "segment/finders/solid/hills.h"

typedef struct {
    guint32 pixel, parent; /* the parent is the summit that swallowed it, or itself */
    float height;
    double rival;
} Summit;

typedef struct {
    guint32 summits[2];
    float height;
} Saddle;

/* Equal heights are ordered by their place, so that no path goes round in circles. */
static guint32
step_up (const FibPlane *heights, guint32 from)
{
    const float *pixels = heights->pixels;
    int x = (int) (from % heights->width), y = (int) (from / heights->width);
    guint32 best = from;
    float steepest = 0;

    for (int near_y = MAX (0, y - 1); near_y <= MIN (heights->height - 1, y + 1); near_y++) {
        for (int near_x = MAX (0, x - 1); near_x <= MIN (heights->width - 1, x + 1); near_x++) {
            guint32 to = (guint32) near_y * heights->width + near_x;
            float slope =
                (pixels[to] - pixels[from]) * (near_x != x && near_y != y ? (float) (1 / G_SQRT2) : 1);
            if (slope > steepest || (slope == steepest && to < best)) {
                best = to;
                steepest = slope;
            }
        }
    }
    return best;
}

/* Gives each pixel the number of the summit that it climbs to. Summit 0 stands for the background. */
static GArray *
climb (const FibPlane *heights, guint32 *labels)
{
    const float *pixels = heights->pixels;
    GArray *summits = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Summit)), 1);
    g_autoptr (GArray) way = g_array_new (FALSE, FALSE, sizeof (guint32));

    for (guint32 start = 0; start < fib_plane_count (heights); start++) {
        if (labels[start] || !(pixels[start] > 0))
            continue;

        guint32 at = start;
        for (g_array_set_size (way, 0); !labels[at];) {
            guint32 next = step_up (heights, at);
            if (next == at) {
                labels[at] = summits->len;
                g_array_append_vals (summits, &(Summit){ at, labels[at], pixels[at] }, 1);
            }
            g_array_append_val (way, at);
            at = next;
        }
        for (guint i = 0; i < way->len; i++)
            labels[g_array_index (way, guint32, i)] = labels[at];
    }
    return summits;
}

static int
compare_saddles (gconstpointer first, gconstpointer second)
{
    const Saddle *a = first, *b = second;
    return (a->height < b->height) - (a->height > b->height);
}

/* Highest first. */
static GArray *
find_saddles (const FibPlane *heights, const guint32 *labels)
{
    static const int steps[][2] = { { 1, 0 }, { -1, 1 }, { 0, 1 }, { 1, 1 } };
    const float *pixels = heights->pixels;
    GArray *saddles = g_array_new (FALSE, FALSE, sizeof (Saddle));

    for (int y = 0; y < heights->height; y++) {
        for (int x = 0; x < heights->width; x++) {
            gsize a = (gsize) y * heights->width + x;
            for (gsize i = 0; labels[a] && i < G_N_ELEMENTS (steps); i++) {
                gsize b = (gsize) (y + steps[i][1]) * heights->width + x + steps[i][0];
                if (fib_rect_contains (fib_plane_rect (heights), x + steps[i][0], y + steps[i][1]) &&
                    labels[b] && labels[b] != labels[a])
                    g_array_append_vals (
                        saddles, &(Saddle){ { labels[a], labels[b] }, MIN (pixels[a], pixels[b]) }, 1);
            }
        }
    }
    g_array_sort (saddles, compare_saddles);
    return saddles;
}

static Summit *
root_of (Summit *summits, guint32 index)
{
    while (summits[index].parent != index) {
        summits[index].parent = summits[summits[index].parent].parent;
        index = summits[index].parent;
    }
    return &summits[index];
}

static void
swallow_lesser_summits (Summit *summits, const GArray *saddles, FibProminence needed)
{
    for (guint i = 0; i < saddles->len; i++) {
        const Saddle *saddle = &g_array_index (saddles, Saddle, i);
        Summit *a = root_of (summits, saddle->summits[0]), *b = root_of (summits, saddle->summits[1]);
        Summit *high = a->height >= b->height ? a : b, *low = high == a ? b : a;
        double prominence = (low->height - saddle->height) / (needed.rise + needed.share * low->height);

        if (a != b && prominence < 1) {
            low->parent = high->parent;
            high->rival = fmax (prominence, fmax (high->rival, low->rival));
        }
    }
}

FibPlane *
fib_hills_label (const FibPlane *heights, FibProminence needed, GArray *hills)
{
    FibPlane *plane = fib_plane_new (FIB_PIXEL_U32, heights->width, heights->height);
    guint32 *labels = plane->pixels;
    g_autoptr (GArray) found = climb (heights, labels);
    g_autoptr (GArray) saddles = find_saddles (heights, labels);
    Summit *summits = (Summit *) (void *) found->data;
    g_autofree guint32 *numbers = g_new0 (guint32, found->len);

    swallow_lesser_summits (summits, saddles, needed);
    for (guint32 i = 1; i < found->len; i++) {
        if (summits[i].parent != i)
            continue;
        guint32 x = summits[i].pixel % heights->width, y = summits[i].pixel / heights->width;
        g_array_append_vals (hills, &(FibHill){ { x + 0.5, y + 0.5 }, summits[i].rival }, 1);
        numbers[i] = hills->len;
    }
    for (guint32 i = 1; i < found->len; i++)
        numbers[i] = numbers[root_of (summits, i)->parent];
    for (gsize i = 0; i < fib_plane_count (plane); i++)
        labels[i] = numbers[labels[i]];
    return plane;
}
