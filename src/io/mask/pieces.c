#include "io/mask/pieces.h"

#include "model/segmentation.h"

/* Two objects meet at a neck that is narrower than this share of the smaller. */
#define WIDEST_NECK 0.8

#define NEIGHBOURS 8

/* Those that come earlier in the raster are first; those across a side are even. */
static const struct {
    int x, y;
} steps[NEIGHBOURS] = {
    { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }
};

/* The pixel's index, or -1 beyond the edge. */
static inline gssize
neighbour (const FibPlane *plane, int x, int y, int step)
{
    x += steps[step].x;
    y += steps[step].y;
    return x >= 0 && y >= 0 && x < plane->width && y < plane->height ? (gssize) y * plane->width + x : -1;
}

static inline int
length_of (int step)
{
    return step % 2 ? FIB_DIAGONAL_STEP : FIB_STEP;
}

static FibPlane *
find_depth (const FibPlane *plane)
{
    FibPlane *depths = fib_plane_new (FIB_PIXEL_U16, plane->width, plane->height);
    const guint16 *classes = plane->pixels;
    guint16 *depth = depths->pixels;

    for (int back = 0; back <= 1; back++) {
        for (int row = 0; row < plane->height; row++) {
            for (int column = 0; column < plane->width; column++) {
                int x = back ? plane->width - 1 - column : column, y = back ? plane->height - 1 - row : row;
                gsize at = (gsize) y * plane->width + x;
                int least = back ? depth[at] : G_MAXUINT16;

                for (int step = back * NEIGHBOURS / 2; step < (back + 1) * NEIGHBOURS / 2; step++) {
                    gssize other = neighbour (plane, x, y, step);
                    if (other >= 0)
                        least = MIN (least,
                                     length_of (step) + (classes[other] == classes[at] ? depth[other] : 0));
                }
                depth[at] = (guint16) least;
            }
        }
    }
    return depths;
}

static FibPiece
flood (FibPieces *pieces, const FibPlane *plane, guint32 start, GArray *pending)
{
    const guint16 *classes = plane->pixels, *depth = pieces->depth->pixels;
    guint32 *ids = pieces->ids->pixels;
    FibPiece piece = { classes[start] };

    ids[start] = ++pieces->count;
    g_array_append_val (pending, start);
    while (pending->len > 0) {
        guint32 at = g_array_index (pending, guint32, pending->len - 1);
        int x = (int) (at % plane->width), y = (int) (at / plane->width);

        g_array_set_size (pending, pending->len - 1);
        piece.area++;
        piece.at_edge += x == 0 || y == 0 || x == plane->width - 1 || y == plane->height - 1;
        piece.deepest = MAX (piece.deepest, depth[at]);
        for (int step = 0; step < NEIGHBOURS; step += piece.class ? 1 : 2) {
            gssize other = neighbour (plane, x, y, step);
            if (other >= 0 && !ids[other] && classes[other] == piece.class) {
                ids[other] = pieces->count;
                g_array_append_vals (pending, &(guint32){ other }, 1);
            }
        }
    }
    return piece;
}

FibPieces *
fib_pieces_new (const FibPlane *classes)
{
    FibPieces *pieces = g_new0 (FibPieces, 1);
    GArray *list = g_array_new (FALSE, TRUE, sizeof (FibPiece));
    g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint32));

    pieces->ids = fib_plane_new (FIB_PIXEL_U32, classes->width, classes->height);
    pieces->depth = find_depth (classes);
    g_array_set_size (list, 1);
    for (guint32 at = 0; at < fib_plane_count (classes); at++) {
        if (!((const guint32 *) pieces->ids->pixels)[at]) {
            FibPiece piece = flood (pieces, classes, at, pending);
            g_array_append_val (list, piece);
        }
    }
    pieces->at = (FibPiece *) (void *) g_array_free (list, FALSE);
    return pieces;
}

void
fib_pieces_free (FibPieces *pieces)
{
    fib_plane_unref (pieces->ids);
    fib_plane_unref (pieces->depth);
    g_free (pieces->at);
    g_free (pieces);
}

double
fib_piece_compactness (const FibPiece *piece)
{
    return MIN (1, G_PI * pow ((double) piece->deepest / FIB_STEP, 2) / piece->area);
}

FibPlane *
fib_classes_from_ids (const FibPlane *ids, guint count)
{
    g_autoptr (FibSegmentation) segmentation = fib_segmentation_new_from_labels (ids, count);
    return fib_plane_ref (segmentation->classes);
}

/* The objects' pixels, the deepest first. */
static guint32 *
sort_by_depth (const FibPieces *pieces, gsize *count)
{
    const guint32 *ids = pieces->ids->pixels;
    const guint16 *depth = pieces->depth->pixels;
    g_autofree gsize *starts = g_new0 (gsize, G_MAXUINT16 + 2);

    for (gsize at = 0; at < fib_plane_count (pieces->ids); at++)
        starts[G_MAXUINT16 - depth[at] + 1] += pieces->at[ids[at]].class != 0;
    for (int i = 1; i <= G_MAXUINT16 + 1; i++)
        starts[i] += starts[i - 1];
    *count = starts[G_MAXUINT16 + 1];

    guint32 *order = g_new0 (guint32, *count + 1);
    for (guint32 at = 0; at < fib_plane_count (pieces->ids); at++)
        if (pieces->at[ids[at]].class)
            order[starts[G_MAXUINT16 - depth[at]]++] = at;
    return order;
}

typedef struct {
    guint32 parent;
    int peak;
} Hill;

static guint32
root_of (Hill *hills, guint32 id)
{
    while (hills[id].parent != id)
        id = hills[id].parent = hills[hills[id].parent].parent;
    return id;
}

/* Hills are numbered from the highest. */
static void
meet (Hill *hills, guint32 a, guint32 b, int depth)
{
    guint32 first = root_of (hills, a), second = root_of (hills, b);
    Hill *lower = &hills[MAX (first, second)];

    if (depth >= WIDEST_NECK * lower->peak || lower->peak - depth <= FIB_DIAGONAL_STEP)
        lower->parent = MIN (first, second);
}

FibPlane *
fib_pieces_part_at_necks (const FibPieces *pieces)
{
    g_autoptr (FibPlane) plane = fib_plane_new (FIB_PIXEL_U32, pieces->ids->width, pieces->ids->height);
    g_autoptr (GArray) hills = g_array_new (FALSE, TRUE, sizeof (Hill));
    const guint16 *depth = pieces->depth->pixels;
    guint32 *ids = plane->pixels;
    gsize count = 0;
    g_autofree guint32 *order = sort_by_depth (pieces, &count);

    g_array_set_size (hills, 1);
    for (gsize i = 0; i < count; i++) {
        guint32 at = order[i];
        int x = (int) (at % plane->width), y = (int) (at / plane->width), highest = 0;

        for (int step = 0; step < NEIGHBOURS; step++) {
            gssize other = neighbour (plane, x, y, step);
            if (other < 0 || !ids[other])
                continue;
            if (ids[at])
                meet ((Hill *) (void *) hills->data, ids[at], ids[other], depth[at]);
            if (depth[other] > highest) {
                highest = depth[other];
                ids[at] = ids[other];
            }
        }
        if (!ids[at]) {
            ids[at] = hills->len;
            g_array_append_vals (hills, &(Hill){ ids[at], depth[at] }, 1);
        }
    }
    for (gsize i = 0; i < count; i++)
        ids[order[i]] = root_of ((Hill *) (void *) hills->data, ids[order[i]]);
    return fib_classes_from_ids (plane, hills->len - 1);
}

typedef struct {
    guint32 pixel, id;
} Offer;

/* One for each distance that can be pending. */
#define QUEUES (FIB_DIAGONAL_STEP + 1)

static gsize
offer_neighbours (const FibPlane *plane, Offer taken, int distance, GArray *const *queues)
{
    int x = (int) (taken.pixel % plane->width), y = (int) (taken.pixel / plane->width);
    gsize count = 0;

    for (int step = 0; step < NEIGHBOURS; step++) {
        gssize other = neighbour (plane, x, y, step);
        if (other >= 0 && !((const guint32 *) plane->pixels)[other]) {
            g_array_append_vals (queues[(distance + length_of (step)) % QUEUES], &(Offer){ other, taken.id },
                                 1);
            count++;
        }
    }
    return count;
}

void
fib_ids_grow (FibPlane *plane, FibGrowthTest test, gpointer data)
{
    guint32 *ids = plane->pixels;
    GArray *queues[QUEUES];
    gsize pending = 0;

    for (int i = 0; i < QUEUES; i++)
        queues[i] = g_array_new (FALSE, FALSE, sizeof (Offer));
    for (guint32 at = 0; at < fib_plane_count (plane); at++)
        if (ids[at])
            pending += offer_neighbours (plane, (Offer){ at, ids[at] }, 0, queues);
    for (int distance = 1; pending > 0; distance++) {
        GArray *queue = queues[distance % QUEUES];

        for (guint i = 0; i < queue->len; i++) {
            Offer offer = g_array_index (queue, Offer, i);
            if (ids[offer.pixel] || !test (offer.pixel, offer.id, distance, data))
                continue;
            ids[offer.pixel] = offer.id;
            pending += offer_neighbours (plane, offer, distance, queues);
        }
        pending -= queue->len;
        g_array_set_size (queue, 0);
    }
    for (int i = 0; i < QUEUES; i++)
        g_array_unref (queues[i]);
}
