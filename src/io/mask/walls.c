#include "io/mask/walls.h"

#include "base/sample.h"

/* Within this distance of an outline the grey is blurred, and the mask is believed. */
#define BLURRED (2 * FIB_STEP)

#define PARTING_ROUNDS 5

/* An object has a lumen if its two levels differ by this share of the usual contrast. */
#define LEAST_CONTRAST_SHARE 0.5

/* A lumen has this many pixels, and reaches this deep into its fibre. Others are pores or noise. */
#define LEAST_LUMEN_PX 9
#define LEAST_LUMEN_DEPTH 0.5

/* A wall's level is sought this many pixels out from its lumen. */
#define WALL_BANDS 5

/* A wall has ended where a band around its lumen is down to this share of the first. No part of it is more
 * than so many times as thick as that, or so many times its lumen's radius. */
#define LEAST_BAND_SHARE 0.5
#define MOST_THICKNESS_RATIO 2
#define MOST_WALL_OVER_LUMEN 10

/* A hole smaller than this share of the median lumen is a pore. */
#define LEAST_LUMEN_SHARE 0.1

/* By a binomial of 3 × 3, which leaves edges where they are. */
static double
smooth_level (const FibPlane *grey, int width, gsize pixel)
{
    int x = (int) (pixel % width), y = (int) (pixel / width);
    double sum = 0;

    for (int v = -1; v <= 1; v++)
        for (int u = -1; u <= 1; u++)
            sum +=
                (2 - abs (u)) * (2 - abs (v)) *
                fib_plane_get (grey, CLAMP (x + u, 0, grey->width - 1), CLAMP (y + v, 0, grey->height - 1));
    return sum / 16;
}

/* In these, walls are the higher. */
static FibPlane *
smooth_levels (const FibPlane *grey, const FibPlane *like, const FibContent *content)
{
    FibPlane *levels = fib_plane_new (FIB_PIXEL_F32, like->width, like->height);

    for (gsize i = 0; i < fib_plane_count (levels); i++)
        ((float *) levels->pixels)[i] =
            (float) (copysign (1, content->contrast) * smooth_level (grey, like->width, i));
    return levels;
}

typedef struct {
    double sums[2], counts[2]; /* below the parting level, and above it */
    double parting, contrast;
} Halves;

/* For each object, the level halfway between the means of its dark and of its bright pixels. */
static Halves *
part_levels (const FibPieces *pieces, const float *levels)
{
    Halves *all = g_new0 (Halves, pieces->count + 1);
    const guint32 *ids = pieces->ids->pixels;
    const guint16 *depth = pieces->depth->pixels;

    for (int round = 0; round < PARTING_ROUNDS; round++) {
        for (gsize i = 0; i < fib_plane_count (pieces->ids); i++) {
            Halves *halves = &all[ids[i]];
            int above = round > 0 && levels[i] > halves->parting;

            halves->sums[above] += depth[i] >= BLURRED ? levels[i] : 0;
            halves->counts[above] += depth[i] >= BLURRED;
        }
        for (guint id = 1; id <= pieces->count; id++) {
            double low = all[id].sums[0] / MAX (1, all[id].counts[0]);
            double high = all[id].counts[1] > 0 ? all[id].sums[1] / all[id].counts[1] : low;
            all[id] = (Halves){ .parting = (low + high) / 2, .contrast = high - low };
        }
    }
    return all;
}

/* What lies loose in a lumen does not reach the filled fibre's outline. */
static void
drop_islands (FibPlane *walls, const FibPlane *filled_depth)
{
    g_autoptr (FibPieces) pieces = fib_pieces_new (walls);
    g_autofree gboolean *anchored = g_new0 (gboolean, pieces->count + 1);
    const guint32 *ids = pieces->ids->pixels;

    for (gsize i = 0; i < fib_plane_count (walls); i++)
        anchored[ids[i]] |= ((const guint16 *) filled_depth->pixels)[i] < BLURRED;
    for (gsize i = 0; i < fib_plane_count (walls); i++)
        if (!anchored[ids[i]])
            ((guint16 *) walls->pixels)[i] = 0;
}

FibPlane *
fib_walls_from_filled (const FibPlane *classes, const FibPlane *grey, const FibContent *content)
{
    g_autoptr (FibPieces) pieces = fib_pieces_new (classes);
    g_autoptr (FibPlane) smooth = smooth_levels (grey, classes, content);
    g_autoptr (FibPlane) dark = fib_plane_new (FIB_PIXEL_U16, classes->width, classes->height);
    g_autofree Halves *halves = part_levels (pieces, smooth->pixels);
    const guint32 *ids = pieces->ids->pixels;
    const guint16 *depth = pieces->depth->pixels;
    gsize count = fib_plane_count (classes);

    for (gsize i = 0; i < count; i++)
        ((guint16 *) dark->pixels)[i] =
            pieces->at[ids[i]].class && depth[i] >= BLURRED &&
            ((const float *) smooth->pixels)[i] < halves[ids[i]].parting &&
            halves[ids[i]].contrast >= LEAST_CONTRAST_SHARE * fabs (content->contrast);

    g_autoptr (FibPieces) hollows = fib_pieces_new (dark);
    g_autofree gboolean *is_lumen = g_new0 (gboolean, hollows->count + 1);
    const guint32 *hollow_ids = hollows->ids->pixels;
    FibPlane *walls = fib_plane_crop (classes, fib_plane_rect (classes));

    for (gsize i = 0; i < count; i++) {
        const FibPiece *hollow = &hollows->at[hollow_ids[i]];
        is_lumen[hollow_ids[i]] |= hollow->class && hollow->area >= LEAST_LUMEN_PX &&
                                   depth[i] >= LEAST_LUMEN_DEPTH * pieces->at[ids[i]].deepest;
    }
    for (gsize i = 0; i < count; i++)
        if (is_lumen[hollow_ids[i]])
            ((guint16 *) walls->pixels)[i] = 0;
    drop_islands (walls, pieces->depth);
    return walls;
}

typedef struct {
    double sums[WALL_BANDS], counts[WALL_BANDS]; /* band 0 is the lumen itself */
    double threshold;
    int deepest; /* of the lumen */
    int reach, band;
    guint in_band;
} Wall;

typedef struct {
    const float *levels;
    Wall *walls; /* by their lumens' ids */
} Growth;

static gboolean
sample_wall (gsize pixel, guint32 id, int distance, gpointer data)
{
    const Growth *growth = data;
    int band = distance / FIB_STEP;

    if (band >= WALL_BANDS)
        return FALSE;
    growth->walls[id].sums[band] += growth->levels[pixel];
    growth->walls[id].counts[band]++;
    return TRUE;
}

static void
gauge_wall (Wall *wall, const FibContent *content)
{
    double own = wall->sums[0] / MAX (1, wall->counts[0]), highest = own;

    for (int band = 1; band < WALL_BANDS; band++)
        if (wall->counts[band] > 0)
            highest = MAX (highest, wall->sums[band] / wall->counts[band]);
    wall->threshold = (highest + own + copysign (1, content->contrast) * content->resin_over_lumen) / 2;
    wall->reach = MOST_WALL_OVER_LUMEN * wall->deepest;
}

/* Its reach keeps a wall from running on along those of cells that have no label. */
static gboolean
take_wall (gsize pixel, guint32 id, int distance, gpointer data)
{
    const Growth *growth = data;
    Wall *wall = &growth->walls[id];

    if (distance / FIB_STEP > wall->band) {
        if (wall->band > 0 && wall->in_band < LEAST_BAND_SHARE * wall->counts[1])
            wall->reach = MIN (wall->reach, MOST_THICKNESS_RATIO * wall->band * FIB_STEP);
        wall->band = distance / FIB_STEP;
        wall->in_band = 0;
    }
    if (distance > BLURRED && (distance > wall->reach || growth->levels[pixel] < wall->threshold))
        return FALSE;
    wall->in_band++;
    return TRUE;
}

/* Pockets with one label are one lumen, unless the mask uses its few labels over and over. */
static FibPlane *
lumen_ids (const FibPieces *pieces, Wall *walls)
{
    FibPlane *plane = fib_plane_new (FIB_PIXEL_U32, pieces->ids->width, pieces->ids->height);
    g_autofree guint32 *first_of = g_new0 (guint32, G_MAXUINT16 + 1);
    guint objects = 0, labels = 0;

    for (guint id = 1; id <= pieces->count; id++) {
        guint16 class = pieces->at[id].class;

        objects += class != 0;
        labels += class && !first_of[class];
        first_of[class] = first_of[class] ? first_of[class] : id;
    }
    for (gsize i = 0; i < fib_plane_count (plane); i++) {
        const FibPiece *piece = &pieces->at[((const guint32 *) pieces->ids->pixels)[i]];
        guint32 id = 2 * labels > objects ? first_of[piece->class] : (guint32) (piece - pieces->at);

        ((guint32 *) plane->pixels)[i] = piece->class ? id : 0;
        walls[id].deepest = MAX (walls[id].deepest, piece->deepest);
    }
    return plane;
}

FibPlane *
fib_walls_from_lumens (const FibPlane *classes, const FibPlane *grey, const FibContent *content)
{
    g_autoptr (FibPieces) pieces = fib_pieces_new (classes);
    g_autoptr (FibPlane) smooth = smooth_levels (grey, classes, content);
    g_autofree Wall *walls = g_new0 (Wall, pieces->count + 1);
    g_autoptr (FibPlane) plane = lumen_ids (pieces, walls);
    g_autoptr (FibPlane) trial = fib_plane_crop (plane, fib_plane_rect (plane));
    Growth growth = { smooth->pixels, walls };
    guint32 *ids = plane->pixels;

    for (gsize i = 0; i < fib_plane_count (plane); i++)
        if (ids[i])
            sample_wall (i, ids[i], 0, &growth);
    fib_ids_grow (trial, sample_wall, &growth);
    for (guint id = 1; id <= pieces->count; id++)
        gauge_wall (&walls[id], content);
    fib_ids_grow (plane, take_wall, &growth);
    for (gsize i = 0; i < fib_plane_count (plane); i++)
        ids[i] = ((const guint16 *) classes->pixels)[i] ? 0 : ids[i];
    return fib_classes_from_ids (plane, pieces->count);
}

static double
median_area (const FibPieces *pieces, int class)
{
    g_autofree double *areas = g_new0 (double, pieces->count + 1);
    gsize count = 0;

    for (guint id = 1; id <= pieces->count; id++)
        if (pieces->at[id].class == class)
            areas[count++] = pieces->at[id].area;
    return fib_median_of (areas, count);
}

typedef struct {
    const FibPieces *pieces;
    int wall;
} Sharing;

static gboolean
is_wall (gsize pixel, guint32 id, int distance, gpointer data)
{
    const Sharing *sharing = data;
    return sharing->pieces->at[((const guint32 *) sharing->pieces->ids->pixels)[pixel]].class ==
           sharing->wall;
}

FibPlane *
fib_walls_share_out (const FibPieces *pieces, int wall, int lumen)
{
    g_autoptr (FibPlane) plane = fib_plane_new (FIB_PIXEL_U32, pieces->ids->width, pieces->ids->height);
    double least_area = LEAST_LUMEN_SHARE * median_area (pieces, lumen);
    const guint32 *own = pieces->ids->pixels;
    guint32 *ids = plane->pixels;

    for (gsize i = 0; i < fib_plane_count (plane); i++)
        ids[i] = pieces->at[own[i]].class == lumen && pieces->at[own[i]].area >= least_area ? own[i] : 0;
    fib_ids_grow (plane, is_wall, &(Sharing){ pieces, wall });
    /* A wall without a lumen stays as it is. */
    for (gsize i = 0; i < fib_plane_count (plane); i++)
        ids[i] = pieces->at[own[i]].class != wall ? 0 : ids[i] ? ids[i] : own[i];
    return fib_classes_from_ids (plane, pieces->count);
}
