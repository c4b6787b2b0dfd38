#include "io/mask/levels.h"

#include "base/error.h"
#include "io/mask/pieces.h"
#include "io/mask/walls.h"

#include <glib/gi18n.h>

/* Objects touch along far fewer of their pixels than this share. Soft edges and compression noise do not. */
#define MOST_CONTACT_SHARE 0.08

/* A picture with more levels is a photograph. */
#define MOST_LEVELS (1 << 22)

/* No fibre reaches this many of the image's sides, or takes up this share of its edge. */
#define SIDES_OF_BACKGROUND 3
#define EDGE_OF_BACKGROUND 0.5

/* Wall, lumen, background, and perhaps what was not labelled and a vessel. */
#define MOST_CLASSES 5

/* Painting by hand leaves stray levels, each on less than the first share of the picture. */
#define MOST_STRAY_LEVEL_SHARE 0.0005
#define MOST_STRAY_SHARE 0.002

/* A lumen meets the background only at a break in its wall, along less than this share of its outline; and
 * that outline is at least the second share of the wall's faces. */
#define MOST_BREAK_SHARE 0.25
#define LEAST_INNER_FACE_SHARE 0.15

#define WHITE 0xffffff

typedef struct {
    double value;
    gsize area, at_edge;
    guint sides; /* a bit for each that it reaches */
} Level;

typedef struct {
    gboolean coloured;
    GArray *levels;
    FibPlane *indices; /* U32, into the levels */
} Picture;

static void
picture_clear (Picture *picture)
{
    g_clear_pointer (&picture->levels, g_array_unref);
    g_clear_pointer (&picture->indices, fib_plane_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, picture_clear)

static Level *
level_at (const Picture *picture, guint index)
{
    return &g_array_index (picture->levels, Level, index);
}

/* A colour's channels are the digits of one number. */
static double
value_at (FibPlane *const *planes, int count, int x, int y)
{
    double value = 0, base = planes[0]->type == FIB_PIXEL_U8 ? 0x100 : 0x10000;

    for (int c = 0; c < count; c++)
        value = value * base + fib_plane_get (planes[c], x, y);
    return value;
}

/* FALSE if there are too many. */
static gboolean
list_levels (Picture *picture, FibPlane *const *planes, int count)
{
    g_autoptr (GHashTable) known = g_hash_table_new_full (g_double_hash, g_double_equal, g_free, NULL);
    int width = planes[0]->width, height = planes[0]->height;
    guint index = 0;

    picture_clear (picture);
    picture->levels = g_array_new (FALSE, FALSE, sizeof (Level));
    picture->indices = fib_plane_new (FIB_PIXEL_U32, width, height);
    for (int y = 0; y < height && picture->levels->len <= MOST_LEVELS; y++) {
        guint32 *row = fib_plane_row (picture->indices, y);

        for (int x = 0; x < width; x++) {
            double value = value_at (planes, count, x, y);
            guint sides = (x == 0) | (y == 0) << 1 | (x == width - 1) << 2 | (y == height - 1) << 3;

            if (x == 0 || value != level_at (picture, index)->value) {
                if (!g_hash_table_contains (known, &value)) {
                    g_hash_table_insert (known, g_memdup2 (&value, sizeof value),
                                         GUINT_TO_POINTER (picture->levels->len));
                    g_array_append_vals (picture->levels, &(Level){ value }, 1);
                }
                index = GPOINTER_TO_UINT (g_hash_table_lookup (known, &value));
            }
            row[x] = index;
            level_at (picture, index)->area++;
            level_at (picture, index)->at_edge += sides != 0;
            level_at (picture, index)->sides |= sides;
        }
    }
    return picture->levels->len <= MOST_LEVELS;
}

static char *
name_of (const Picture *picture, const Level *level)
{
    if (picture->coloured)
        return g_strdup_printf ("#%06" G_GINT64_MODIFIER "x", (gint64) CLAMP (level->value, 0, 0x1p48));
    return g_strdup_printf ("%g", level->value);
}

static FibPlane *
paint (const Picture *picture, const guint16 *class_of_level)
{
    FibPlane *classes = fib_plane_new (FIB_PIXEL_U16, picture->indices->width, picture->indices->height);

    for (gsize i = 0; i < fib_plane_count (classes); i++)
        ((guint16 *) classes->pixels)[i] = class_of_level[((const guint32 *) picture->indices->pixels)[i]];
    return classes;
}

static gboolean
fills_edge (const Picture *picture, const Level *level)
{
    return (double) level->at_edge >
           EDGE_OF_BACKGROUND * 2 * (picture->indices->width + picture->indices->height - 2);
}

/* The levels of a mask that may be one of classes. Class c + 1 is the level at[c], with the stray levels that
 * are nearest to it. */
typedef struct {
    const Level *at[MOST_CLASSES];
    int count;
    double contacts[MOST_CLASSES][MOST_CLASSES], faces[MOST_CLASSES];
    guint pieces[MOST_CLASSES];
} Classes;

/* NULL unless there are as many levels as such a mask has. */
static FibPlane *
paint_classes (const Picture *picture, Classes *classes)
{
    double pixels = (double) fib_plane_count (picture->indices), stray = 0;

    for (guint i = 0; i < picture->levels->len; i++) {
        const Level *level = level_at (picture, i);

        if (picture->levels->len > 3 && (double) level->area < MOST_STRAY_LEVEL_SHARE * pixels)
            stray += (double) level->area;
        else if (classes->count < MOST_CLASSES)
            classes->at[classes->count++] = level;
        else
            return NULL;
    }
    if (classes->count < 3 || stray > MOST_STRAY_SHARE * pixels)
        return NULL;

    g_autofree guint16 *class_of = g_new0 (guint16, picture->levels->len);
    for (guint i = 0; i < picture->levels->len; i++) {
        double value = level_at (picture, i)->value;
        int nearest = 0;

        for (int c = 1; c < classes->count; c++)
            nearest = fabs (classes->at[c]->value - value) < fabs (classes->at[nearest]->value - value)
                          ? c
                          : nearest;
        class_of[i] = nearest + 1;
    }
    return paint (picture, class_of);
}

static void
add_contact (Classes *classes, int a, int b)
{
    if (a == b)
        return;
    classes->contacts[a][b]++;
    classes->contacts[b][a]++;
    classes->faces[a]++;
    classes->faces[b]++;
}

static void
survey_classes (Classes *classes, const FibPlane *plane, const FibPieces *pieces)
{
    for (int y = 0; y < plane->height; y++) {
        const guint16 *row = fib_plane_row (plane, y), *above = fib_plane_row (plane, MAX (y - 1, 0));
        for (int x = 0; x < plane->width; x++) {
            add_contact (classes, row[x] - 1, row[MAX (x - 1, 0)] - 1);
            add_contact (classes, row[x] - 1, above[x] - 1);
        }
    }
    for (guint id = 1; id <= pieces->count; id++)
        classes->pieces[pieces->at[id].class - 1]++;
}

/* A few labels have their background between them, as classes have the wall. */
static gboolean
parts_labels (const Picture *picture, const Classes *classes, int middle)
{
    const Level *level = classes->at[middle];
    gboolean lowest = TRUE, single = TRUE;

    for (int c = 0; c < classes->count; c++) {
        lowest &= classes->at[c]->value >= level->value;
        single &= c == middle || classes->pieces[c] == 1;
    }
    if (!fills_edge (picture, level))
        return single && classes->count > 3;
    return single || lowest || (picture->coloured && level->value == WHITE);
}

/* The lumen lies within the wall. So may the background, but it has more of the edge for its size. */
static gboolean
find_wall_and_lumen (const Picture *picture, const Classes *classes, int *wall, int *lumen)
{
    double least_edge = INFINITY;

    *wall = 0;
    for (int c = 1; c < classes->count; c++)
        *wall = classes->faces[c] > classes->faces[*wall] ? c : *wall;
    for (int c = 0; c < classes->count; c++) {
        double edge = (double) classes->at[c]->at_edge / (double) classes->at[c]->area;
        double contact = classes->contacts[c][*wall];

        if (contact > (1 - MOST_BREAK_SHARE) * classes->faces[c] &&
            contact > LEAST_INNER_FACE_SHARE * classes->faces[*wall] && edge < least_edge) {
            least_edge = edge;
            *lumen = c;
        }
    }
    return isfinite (least_edge) && !parts_labels (picture, classes, *wall);
}

/* NULL unless the levels are wall, lumen and kinds of background. */
static FibPlane *
read_wall_and_lumen (const Picture *picture, GPtrArray *remarks)
{
    Classes classes = { 0 };
    g_autoptr (FibPlane) plane = paint_classes (picture, &classes);
    g_autoptr (FibPieces) pieces = plane ? fib_pieces_new (plane) : NULL;
    int wall = 0, lumen = 0;

    if (!plane)
        return NULL;
    survey_classes (&classes, plane, pieces);
    if (!find_wall_and_lumen (picture, &classes, &wall, &lumen))
        return NULL;

    g_autofree char *wall_name = name_of (picture, classes.at[wall]),
                    *lumen_name = name_of (picture, classes.at[lumen]);
    g_ptr_array_add (remarks,
                     g_strdup_printf (_ ("Of the mask’s levels, %s is taken as wall and %s as lumen. "
                                         "Walls that touch are parted midway between their lumens"),
                                      wall_name, lumen_name));
    return fib_walls_share_out (pieces, wall + 1, lumen + 1);
}

static gboolean
spans (const Level *level)
{
    return __builtin_popcount (level->sides) >= SIDES_OF_BACKGROUND;
}

/* 0, unless that is missing or looks like one object while another level lies all about. NULL if none is. */
static const Level *
find_background (const Picture *picture)
{
    const Level *zero = NULL, *widest = NULL;

    for (guint i = 0; i < picture->levels->len; i++) {
        const Level *level = level_at (picture, i);

        zero = level->value == 0 ? level : zero;
        if ((spans (level) || level->value < 0) && (!widest || level->area > widest->area))
            widest = level;
    }
    return zero && (spans (zero) || !widest || widest->area < zero->area) ? zero : widest;
}

static gboolean
has_soft_edges (const FibPlane *classes)
{
    gsize labelled = 0, contacts = 0;

    for (int y = 0; y < classes->height; y++) {
        const guint16 *row = fib_plane_row (classes, y);
        for (int x = 0; x < classes->width; x++) {
            labelled += row[x] != 0;
            contacts += x > 0 && row[x] && row[x - 1] && row[x] != row[x - 1];
        }
    }
    return (double) contacts > MOST_CONTACT_SHARE * (double) labelled;
}

/* NULL if the picture is no label image. Labels 65,535 apart get the same class, which matters only if they
 * touch. */
static FibPlane *
read_labels (const Picture *picture, GPtrArray *remarks)
{
    const Level *background = find_background (picture);
    g_autofree guint16 *class_of = g_new0 (guint16, picture->levels->len);

    for (guint i = 0; i < picture->levels->len; i++) {
        const Level *level = level_at (picture, i);

        if (level->value != floor (level->value))
            return NULL;
        if (level != background && level->value >= 0 && !(spans (level) && fills_edge (picture, level))) {
            class_of[i] = 1 + i % G_MAXUINT16;
        } else if (level->value != 0) {
            g_autofree char *name = name_of (picture, level);
            if (remarks->len == 0)
                g_ptr_array_add (remarks,
                                 g_strdup_printf (_ ("The mask’s level %s is taken as background"), name));
        }
    }

    g_autoptr (FibPlane) classes = paint (picture, class_of);
    return has_soft_edges (classes) ? NULL : g_steal_pointer (&classes);
}

static FibPlane *
read_classes (const Picture *picture, FibLevelsKind *kind, GPtrArray *remarks)
{
    if (picture->levels->len == 2) {
        guint16 first_is_upper = level_at (picture, 0)->value > level_at (picture, 1)->value;
        *kind = FIB_LEVELS_TWO;
        return paint (picture, (const guint16[]){ first_is_upper, !first_is_upper });
    }

    FibPlane *walls = read_wall_and_lumen (picture, remarks);
    *kind = walls ? FIB_LEVELS_CLASSES : FIB_LEVELS_LABELS;
    return walls ? walls : read_labels (picture, remarks);
}

FibPlane *
fib_mask_levels_read (const FibRaster *raster, FibLevelsKind *kind, GPtrArray *remarks, GError **error)
{
    g_auto (Picture) picture = { fib_raster_is_coloured (raster) };
    gboolean few = list_levels (&picture, raster->planes, picture.coloured ? 3 : 1);

    /* It may be drawn in transparency, or in a later channel. */
    for (int c = 1; c < raster->count && picture.levels->len == 1; c++) {
        picture.coloured = FALSE;
        few = list_levels (&picture, raster->planes + c, 1);
    }
    if (picture.levels->len == 1) {
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, _ ("The mask is all one level"));
        return NULL;
    }

    FibPlane *classes = few ? read_classes (&picture, kind, remarks) : NULL;
    if (!classes)
        g_set_error_literal (
            error, FIB_ERROR, FIB_ERROR_FILE,
            _ ("This is neither a picture of two or three levels nor a label image. Save the "
               "mask without soft edges, and not as JPEG"));
    return classes;
}
